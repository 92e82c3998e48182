// Reports a Playwright run to quiet-test.
const { emit, explain } = require("./events.cjs");

function identify(test) {
  const [, project, , ...titles] = test.titlePath();
  let file = test.parent;
  while (file.parent?.parent?.parent) file = file.parent;
  return { file: file.location?.file ?? test.location.file, name: titles.join(" > "), project: project || undefined };
}

const describe = (error) => (error.message === undefined ? String(error.value) : explain(error));

function failure(test, result) {
  const { file, line, column } = test.location;
  const text = result.errors.map(describe).join("\n") || "passed, but is marked as an expected failure";
  return /\n +at /.test(text) ? text : `${text}\n    at ${file}:${line}:${column}`;
}

// Reports one test, and says whether it has a result.
function report(test, early) {
  const result = test.results.findLast(({ status }) => status !== "skipped") ?? test.results.at(-1);
  if (!result || result.status === "interrupted") return false;
  const fields = { ...identify(test), early, output: [...result.stdout, ...result.stderr].join("") };
  const outcome = test.outcome();
  if (outcome === "unexpected") emit("fail", { ...fields, text: failure(test, result) });
  else if (outcome === "flaky") emit("flaky", fields);
  else if (outcome === "expected") emit(test.expectedStatus === "failed" ? "expected_failure" : "pass", fields);
  else if (test.expectedStatus !== "skipped") return false;
  else emit("skip", { ...fields, text: test.annotations.find(({ type }) => /skip|fixme/.test(type))?.description });
  return true;
}

module.exports = class {
  printsToStdio = () => false;

  onBegin(_, suite) {
    this.suite = suite;
  }

  onTestBegin(test) {
    emit("start", identify(test));
  }

  onTestEnd(test, result) {
    const mayRetry = test.outcome() === "unexpected" && result.retry < test.retries;
    if (!mayRetry) report(test, true);
    if (result.status !== "interrupted") emit("leave", identify(test));
  }

  onError(error) {
    const text = describe(error);
    if (text.includes("focused with '.only'")) emit("problem", { file: error.location?.file, text: "a forgotten .only skips the other tests" });
    else if (!text.includes("Testing stopped early")) emit("error", { file: error.location?.file, text });
  }

  onEnd() {
    const tests = this.suite?.allTests() ?? [];
    const files = new Map(tests.map(identify).map(({ file, project }) => [`${project} ${file}`, { file, project }]));
    files.forEach((file) => emit("settle", file));
    const left = tests.filter((test) => !report(test, false));
    // After a failure, Playwright itself passes over the rest of a serial group, and projects that depend on it.
    const hasFailed = tests.some((test) => test.outcome() === "unexpected");
    if (left.length > 0) emit(hasFailed ? "cut_short" : "unfinished", { text: `${left.length} tests did not finish` });
    emit("end");
  }
};
