// Reports a run of `node --test` to quiet-test.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const { emit, explain } = createRequire(import.meta.url)("./events.cjs");

const KEPT_OUTPUT = 8000;

// What is known of the file whose events are coming. Node sends them one file after another.
const fresh = () => ({ names: [], parents: new Set(), said: "", results: 0 });

const isFile = (test) => test.nesting === 0 && resolve(test.name) === test.file;

// Node wraps what a test threw.
const thrown = (error) => explain(error.code === "ERR_TEST_FAILURE" && error.cause ? error.cause : error);

// Node reports a file as a test when it had no tests, or failed outside them.
function reportFile(state, { file, details: { error } }) {
  if (!error || error.failureType === "subtestsFailed") return;
  const ending = error.signal ? `killed by ${error.signal}` : error.exitCode ? "" : thrown(error);
  const text = [state.said, ending].join("\n").trim() || `exited with status ${error.exitCode}`;
  emit(state.results > 0 && !error.signal ? "fail" : "error", { file, text });
}

function reportTest(state, test) {
  const { error, type } = test.details;
  const fields = { file: test.file, name: [...state.names.slice(0, test.nesting), test.name].join(" > ") };
  const isParent = state.parents.delete(test.nesting) || type === "suite";
  state.results += 1;
  const reason = [test.skip, test.todo].find((said) => typeof said === "string" && !/^test name |^'only' option/.test(said));
  if (test.skip || test.todo) isParent || emit(reason ? "skip" : "deselect", { ...fields, text: reason });
  else if (!error) emit(isParent ? "group_pass" : "pass", fields);
  else if (error.failureType !== "subtestsFailed") emit("fail", { ...fields, text: thrown(error) });
}

export default async function* (events) {
  let [state, current] = [fresh(), undefined];
  for await (const { type, data } of events) {
    if (type === "test:stdout" || type === "test:stderr") emit("output", { file: data.file && resolve(data.file), output: data.message });
    if (type === "test:dequeue" && isFile(data)) emit("start", { file: data.file });
    else if (type === "test:complete" && isFile(data) && !data.details.error?.signal) emit("leave", { file: data.file });
    else if (type === "test:stderr") state.said = (state.said + data.message).slice(-KEPT_OUTPUT);
    else if (type === "test:diagnostic" && /^(Error|Warning): /.test(data.message)) state.said += `${data.message}\n`;
    else if (type === "test:start" && !isFile(data)) {
      if (data.nesting === 0 && data.file !== current) [state, current] = [fresh(), data.file];
      state.names[data.nesting] = data.name;
      state.parents.add(data.nesting - 1);
    } else if (type === "test:pass" || type === "test:fail") {
      if (isFile(data)) {
        reportFile(data.file === current ? state : { ...state, results: 0 }, data);
        state = fresh();
      } else reportTest(state, data);
    }
  }
  emit("end");
}
