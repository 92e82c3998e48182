// Appends events for quiet-test to the file beside this one, at once, so that a crash loses none.
const { appendFileSync } = require("node:fs");
const { join } = require("node:path");

const KEPT = 12000;
const { show_output: showsOutput } = require("./request.json");

// Both ends of a long text, cut between words.
function ends(text) {
  if (text.length <= 2 * KEPT) return text;
  const head = text.slice(0, KEPT).replace(/\S{0,2048}$/, "");
  const tail = text.slice(-KEPT).replace(/^\S{0,2048}/, "");
  return `${head}\n[${text.length - head.length - tail.length} characters not kept]\n${tail}`;
}

exports.emit = (event, fields = {}) => {
  if (!showsOutput && event === "output") return;
  if (!showsOutput && event !== "fail") fields = { ...fields, output: undefined };
  // Half of a surrogate pair would make the line unreadable.
  const tidy = (_, value) => (typeof value === "string" ? Buffer.from(ends(value)).toString() : value);
  appendFileSync(join(__dirname, "events.jsonl"), JSON.stringify({ event, ...fields }, tidy) + "\n");
};

// What was thrown, with its stack and its causes.
exports.explain = function explain(error, depth = 0) {
  if (typeof error !== "object" || error === null) return String(error);
  const message = String(error.message ?? "");
  const stack = String(error.stack ?? "");
  const text = stack.includes(message.split("\n")[0]) ? stack : `${message}\n${stack}`;
  const cause = error.cause && depth < 3 ? `\ncaused by ${explain(error.cause, depth + 1)}` : "";
  return (text.trim() || require("node:util").inspect(error)) + cause;
};
