// Answers questions about GitHub's OpenAPI description. The input is JSON on stdin.
//   check     takes [{target, status, body}], with any method and sent body, and fails on a path, parameter or field that is not described
//   examples  takes paths and prints the description's example body for each
// The mock sends only the fields that matter, so `required` is not enforced; an unknown field is an error.
const Ajv = require("ajv");
const api = JSON.parse(require("fs").readFileSync(require.resolve("@octokit/openapi/generated/api.github.com.json")));

const follow = (node) => (node.$ref ? follow(node.$ref.split("/").slice(1).reduce((at, key) => at[key], api)) : node);

function operation(path, method = "get") {
  // Links to further pages name the repository by its id.
  const named = path.replace(/^\/repositories\/\d+/, "/repos/a/b");
  const pattern = (template) => template.replace("{path}", ".+").replace(/\{[^}]+\}/g, "[^/]+");
  const template = Object.keys(api.paths).find((t) => api.paths[t][method] && new RegExp(`^${pattern(t)}$`).test(named));
  return template && api.paths[template][method];
}

// The part of a schema that covers `values`, which keeps compiling quick.
function narrowed(node, values) {
  const { type, nullable, enum: choices, items, properties } = follow(node);
  const schema = { type, nullable, enum: choices && nullable ? [...new Set([...choices, null])] : choices };
  if (items) schema.items = narrowed(items, values.flat());
  if (properties) {
    const objects = values.filter((value) => value && typeof value === "object");
    const used = Object.keys(properties).filter((key) => objects.some((object) => key in object));
    schema.properties = Object.fromEntries(used.map((key) => [key, narrowed(properties[key], objects.map((o) => o[key]))]));
    schema.additionalProperties = false;
  }
  return JSON.parse(JSON.stringify(schema));
}

function mismatches(node, value) {
  const validate = new Ajv({ allErrors: true }).compile(narrowed(node, [value]));
  return validate(value) ? [] : validate.errors.map((e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`);
}

function faults({ method = "GET", target, sent, status, body }) {
  const url = new URL(target, "http://localhost");
  const described = operation(url.pathname, method.toLowerCase());
  if (!described) return ["no such path"];
  const known = (described.parameters ?? []).map((parameter) => follow(parameter).name);
  const found = [...url.searchParams.keys()].filter((name) => !known.includes(name)).map((name) => `parameter ${name}`);
  if (sent) found.push(...mismatches(described.requestBody.content["application/json"].schema, sent));
  if (body !== null) {
    const node = status < 300 ? follow(described.responses[status]).content["application/json"].schema : api.components.schemas["basic-error"];
    found.push(...mismatches(node, body));
  }
  return found;
}

const input = JSON.parse(require("fs").readFileSync(0));
if (process.argv[2] === "examples") {
  const example = (path) => Object.values(follow(operation(path).responses[200]).content["application/json"].examples)[0];
  console.log(JSON.stringify(input.map((path) => follow(example(path)).value)));
} else {
  const all = input.flatMap((exchange) => faults(exchange).map((fault) => `${exchange.target}: ${fault}`));
  console.log(all.join("\n"));
  process.exitCode = all.length > 0 ? 1 : 0;
}
