// Reports a jest run to quiet-test.
const { readFileSync } = require("node:fs");
const { emit, explain } = require("./events.cjs");

// jest reports the tests that `.only` leaves out as skipped, so only the source tells the two apart.
const FOCUSED = /^[ \t]*(?:(?:test|it|describe)(?:\.concurrent)?\.only\b|f(?:it|describe)[.(])/m;

const nameOf = (test) => [...test.ancestorTitles, test.title].join(" > ");

function report(file, test, early) {
  const fields = { file, name: nameOf(test), early };
  if (test.status === "passed") emit(test.invocations > 1 ? "flaky" : "pass", fields);
  else if (test.status === "failed") emit("fail", { ...fields, text: test.failureMessages.join("\n") });
  else if (!early) emit("deselect", fields);
}

module.exports = class {
  onTestFileStart({ path }) {
    emit("start", { file: path });
  }

  onTestCaseStart({ path }, test) {
    if (test.mode !== "skip" && test.mode !== "todo") emit("start", { file: path, name: nameOf(test) });
  }

  onTestCaseResult({ path }, test) {
    report(path, test, true);
  }

  onTestFileResult({ path: file }, { testResults, testExecError }) {
    if (testResults.length > 0) emit("settle", { file });
    testResults.forEach((test) => report(file, test, false));
    // With results, the fault is in a hook. Without, the file did not load or its worker died.
    if (testExecError) emit(testResults.length > 0 ? "fail" : "error", { file, text: explain(testExecError) });
    else if (testResults.some((test) => test.status === "pending") && FOCUSED.test(readFileSync(file, "utf8")))
      emit("problem", { file, text: "a forgotten .only skips the other tests" });
    if (testResults.length > 0 || !testExecError?.message?.includes("worker")) emit("leave", { file });
  }

  onRunComplete(_, { numTotalTestSuites, testResults, runExecError }) {
    if (runExecError) emit("error", { text: explain(runExecError) });
    if (testResults.length < numTotalTestSuites)
      emit("unfinished", { text: `${testResults.length} of ${numTotalTestSuites} test files ran` });
    emit("end");
  }
};
