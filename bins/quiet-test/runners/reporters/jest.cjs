// Reports a jest run to quiet-test.
const { readFileSync } = require("node:fs");
const { emit, explain } = require("./events.cjs");

// jest reports the tests that `.only` leaves out as skipped. Where it announces no test, only the source tells.
const FOCUSED = /(?:^|[{;])[ \t]*(?:(?:test|it|describe)(?:\.concurrent)?\.only\b|f(?:it|describe)[.(])/m;
// The same twenty lines come before every syntax error.
const ADVICE = /Jest failed to parse a file\.[^]*?Details:/;

// jest makes up an error for a timeout or a thrown value, and gives it a copy of itself as its cause.
function withoutEcho(text) {
  const [error, ...causes] = text.split(/^\s*\[cause\]: /m);
  const isEcho = (cause) => error.startsWith(cause.split("\n")[0].trim());
  const frames = (cause) => cause.match(/^ +at .*/gm) ?? [];
  return [error, ...causes.flatMap((cause) => (isEcho(cause) ? frames(cause) : `caused by ${cause}`))].join("\n");
}

const nameOf = (test) => [...test.ancestorTitles, test.title].join(" > ");

// One file can run in several of a config's projects.
const projectOf = ({ context }) => context?.config?.displayName?.name;

function report(file, project, test, early) {
  const fields = { file, project, name: nameOf(test), early };
  if (test.status === "passed") emit(test.failing ? "expected_failure" : test.invocations > 1 ? "flaky" : "pass", fields);
  else if (test.status === "failed") emit("fail", { ...fields, text: test.failureMessages.map(withoutEcho).join("\n") });
  else if (!early) emit("deselect", fields);
}

module.exports = class {
  // For each file in which jest has announced a test, whether one was focused.
  focused = new Map();

  // This and onTestResult are about a file, and have these names in every version.
  onTestStart({ path }) {
    emit("start", { file: path });
  }

  onTestCaseStart({ path }, test) {
    this.focused.set(path, this.focused.get(path) || test.mode === "only");
    if (test.mode !== "skip" && test.mode !== "todo") emit("start", { file: path, name: nameOf(test) });
  }

  onTestCaseResult(run, test) {
    report(run.path, projectOf(run), test, true);
  }

  onTestResult(run, { testResults, testExecError, console: logged }) {
    const [file, project] = [run.path, projectOf(run)];
    if (testResults.length > 0) emit("settle", { file, project });
    testResults.forEach((test) => report(file, project, test, false));
    logged?.forEach(({ message }) => emit("output", { file, project, output: `${message}\n` }));
    // With results, the fault is in a hook. Without, the file did not load or its worker died.
    const text = testExecError && explain(testExecError).replace(ADVICE, "");
    const isFocused = () => this.focused.get(file) ?? FOCUSED.test(readFileSync(file, "utf8"));
    if (testExecError) emit(testResults.length > 0 ? "fail" : "error", { file, project, text });
    else if (testResults.some((test) => test.status === "pending") && isFocused())
      emit("problem", { file, text: "a forgotten .only skips the other tests" });
    if (testResults.length > 0 || !testExecError?.message?.includes("worker")) emit("leave", { file });
    this.focused.delete(file);
  }

  onRunComplete(_, { numTotalTestSuites, testResults, runExecError }) {
    if (runExecError) emit("error", { text: explain(runExecError) });
    if (testResults.length < numTotalTestSuites)
      emit("unfinished", { text: `${testResults.length} of ${numTotalTestSuites} test files ran` });
    emit("end");
  }
};
