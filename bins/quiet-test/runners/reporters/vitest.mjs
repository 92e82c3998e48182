// Reports a vitest run to quiet-test.
import { createRequire } from "node:module";

const { emit, explain } = createRequire(import.meta.url)("./events.cjs");

function describe(error) {
  const frames = error.stacks?.map(({ file, line, column }) => `    at ${file}:${line}:${column}`);
  const stack = frames?.length ? [`${error.name}: ${error.message}`, ...frames].join("\n") : error.stack;
  const text = explain({ message: error.message, cause: error.cause, stack });
  // For short values the message already has both.
  const isSaid = (value) => error.message?.includes(String(value).replaceAll('"', ""));
  const isRepeated = isSaid(error.expected) && isSaid(error.actual);
  return error.diff && !isRepeated ? `${text}\n${error.diff}` : text;
}

function identify(task) {
  const names = [];
  for (let level = task; level && !level.filepath; level = level.suite) names.unshift(level.name);
  const { filepath: file, projectName } = task.file ?? task;
  return { file, project: projectName || undefined, name: names.filter(Boolean).join(" > ") || undefined };
}

const hasTests = (task) => task.tasks?.some((child) => child.type !== "suite" || hasTests(child));

// Reports one task, and gives the number of tests in it that have no result.
function report(task, early) {
  const fields = { ...identify(task), early };
  const { state, errors = [], retryCount, note } = task.result ?? {};
  const text = errors.map(describe).join("\n");
  if (text.includes("Unexpected .only modifier")) {
    if (!early) emit("problem", { ...fields, text: "a forgotten .only skips the other tests" });
    return 0;
  }
  if (task.type === "suite") {
    // With tests, the fault is in a hook. Without, the file did not load.
    if (errors.length > 0) emit(hasTests(task) ? "fail" : "error", { ...fields, text });
    return task.tasks.reduce((sum, child) => sum + report(child, early), 0);
  }
  if (state === "pass") emit(task.fails ? "expected_failure" : retryCount > 0 ? "flaky" : "pass", fields);
  else if (state === "fail") emit("fail", { ...fields, text });
  else if (![state, task.mode].some((word) => word === "skip" || word === "todo")) return 1;
  else if (!early) emit(note ? "skip" : "deselect", { ...fields, text: note });
  return 0;
}

export default class {
  // A config may ask for only the tests of changed files, and no flag undoes that.
  onInit({ config, state }) {
    config.changed = false;
    this.state = state;
  }

  onUserConsoleLog({ taskId, content }) {
    const task = this.state?.idMap?.get(taskId);
    emit("output", { ...(task && identify(task)), output: content });
  }

  onTestModuleQueued({ task }) {
    emit("start", identify(task));
  }

  onTestCaseReady({ task }) {
    if (task.mode === "run") emit("start", identify(task));
  }

  onTestCaseResult({ task }) {
    report(task, true);
  }

  onTestModuleEnd({ task }) {
    emit("leave", identify(task));
  }

  onTestRunEnd(modules, errors, reason) {
    if (reason === "interrupted") this.interrupted = true;
    this.onFinished(modules.map(({ task }) => task), errors);
  }

  // The only one of these hooks that vitest has before version 3.
  onFinished(files = [], errors = []) {
    if (this.finished) return;
    this.finished = true;
    let unfinished = 0;
    for (const file of files) {
      emit("settle", identify(file));
      const left = report(file, false);
      if (left === 0 && ["pass", "fail", "skip"].includes(file.result?.state ?? file.mode)) emit("leave", identify(file));
      unfinished += left;
    }
    if (unfinished > 0 || this.interrupted) emit("unfinished", { text: "some tests did not finish" });
    for (const error of errors) emit("error", { name: "unhandled error", text: describe(error) });
    emit("end");
  }
}
