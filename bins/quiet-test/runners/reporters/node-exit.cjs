// Loaded into each test file of `node --test`. When a test calls process.exit(0), node loses the
// results that were still on their way and calls the file a pass.
if (process.env.NODE_TEST_CONTEXT) {
  const { emit, explain } = require("./events.cjs");
  const tests = [];
  require("node:async_hooks")
    .createHook({ init: (_id, type, _trigger, test) => void (type === "Test" && tests.push(test)) })
    .enable();

  let ranOut = false;
  process.once("beforeExit", () => (ranOut = true));
  process.prependListener("exit", (status) => {
    const own = tests.filter((test) => test.parent && test.constructor.name !== "TestHook");
    const unfinished = own.filter((test) => !test.endTime);
    const failed = own.filter((test) => test.error && !test.isTodo && test.error.failureType !== "subtestsFailed");
    if (ranOut || unfinished.length + failed.length === 0 || process.execArgv.includes("--test-force-exit")) return;
    const file = require("node:path").resolve(process.argv[1]);
    const nameOf = (test) => (test.parent.parent ? `${nameOf(test.parent)} > ${test.name}` : test.name);
    for (const test of failed) emit("fail", { file, name: nameOf(test), text: explain(test.error.cause), early: true });
    const culprit = unfinished.findLast((test) => test.startTime);
    if (unfinished.length > 0)
      emit("problem", { file, name: culprit && nameOf(culprit), text: `the process exited with status ${status}` });
  });
}
