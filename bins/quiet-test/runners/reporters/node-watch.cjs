// Loaded into each test file of `node --test`. A file's results reach the reporter only when its
// event loop turns, so a busy loop, a crash or process.exit(0) loses them, and the last even reads
// as a pass. This says at once which test is running and which have failed.
if (process.env.NODE_TEST_CONTEXT) {
  const { existsSync, readFileSync } = require("node:fs");
  const { emit, explain } = require("./events.cjs");
  const file = require("node:path").resolve(process.argv[1] ?? "");
  const nameOf = (test) => (test.parent.parent ? `${nameOf(test.parent)} > ${test.name}` : test.name);
  const [waiting, running] = [new Map(), new Set()];
  let hasTests = false;
  // A plain script that node takes for a test file may well end with process.exit(0).
  const shouldHaveTests = () => existsSync(file) && readFileSync(file, "utf8").includes("node:test");

  const noteEnded = () => {
    for (const test of running) {
      if (!test.endTime) continue;
      running.delete(test);
      const fields = { file, name: nameOf(test) };
      if (!test.error || test.isTodo || test.error.failureType === "subtestsFailed") emit("leave", fields);
      else emit("fail", { ...fields, text: explain(test.error.cause ?? test.error), early: true });
    }
  };

  require("node:async_hooks")
    .createHook({
      init(id, type, _trigger, test) {
        if (type === "Test" && test.constructor.name === "Test") waiting.set(id, test);
      },
      before(id) {
        const test = waiting.get(id);
        if (!test?.parent) return;
        waiting.delete(id);
        noteEnded();
        hasTests = true;
        running.add(test);
        emit("start", { file, name: nameOf(test) });
      },
    })
    .enable();

  let ranOut = process.execArgv.includes("--test-force-exit");
  process.once("beforeExit", () => (ranOut = true));
  process.prependListener("exit", (status) => {
    noteEnded();
    const left = [...running, ...waiting.values()].filter((test) => test.parent && !test.endTime);
    const text = `the process exited with status ${status} before its tests had ended`;
    if (!ranOut && left.length > 0) emit("problem", { file, name: nameOf(left[0]), text });
    else if (!ranOut && !hasTests && status === 0 && shouldHaveTests()) emit("problem", { file, text });
  });
}
