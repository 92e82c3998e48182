// A loopback stand-in for GitHub, with the repository of fixture.js. It prints its URL, and ends with its stdin.
//   node github.js RECORD [HEAD_COMMIT]
// GraphQL is executed against GitHub's published schema, so a wrong query or answer is an error, as it is there.
// Each exchange is a line of JSON in RECORD, from which the REST ones are checked against the OpenAPI description.
const fs = require("fs");
const http = require("http");
const path = require("path");
const graphql = require("graphql");
const { fixture } = require("./fixture.js");

const { buildClientSchema, defaultFieldResolver, getNullableType, isEnumType, isListType, isNonNullType, isScalarType } = graphql;
// GitHub lets fragments share a name between fields of different nullability, and gh relies on that.
const rules = graphql.specifiedRules.filter((rule) => rule !== graphql.OverlappingFieldsCanBeMergedRule);

// The package exports no path to this file.
const published = path.join(process.env.NODE_PATH, "@octokit/graphql-schema/schema.json");
const introspection = JSON.parse(fs.readFileSync(published));
const schema = buildClientSchema(introspection.data ?? introspection);
const [record, head] = process.argv.slice(2);
const { root, rest } = fixture(head ?? "1".repeat(40));

// gh asks for many fields that do not matter here. One that may not be null gets the emptiest value of its type.
function emptiest(type) {
  if (!isNonNullType(type)) return null;
  const inner = type.ofType;
  if (isListType(inner)) return [];
  if (isEnumType(inner)) return inner.getValues()[0].value;
  if (!isScalarType(inner)) return {};
  return { Int: 0, Float: 0, Boolean: false, DateTime: "2026-01-02T03:04:05Z" }[inner.name] ?? "";
}

// The fixture gives a connection as a plain list.
function page(items, { first, last, after }) {
  const start = last ? Math.max(0, items.length - last) : Number(after ?? 0);
  const nodes = items.slice(start, first ? start + first : undefined);
  const end = start + nodes.length;
  return { nodes, totalCount: items.length, pageInfo: { hasNextPage: end < items.length, endCursor: String(end) } };
}

function fieldResolver(source, args, context, info) {
  const value = defaultFieldResolver(source, args, context, info);
  if (!getNullableType(info.returnType).name?.endsWith("Connection")) return value ?? emptiest(info.returnType);
  if (args.first > 100 || args.last > 100) throw new Error("a page holds at most 100 records");
  return value === undefined || Array.isArray(value) ? page(value ?? [], args) : value;
}

function answer(request, url, sent) {
  if (!request.headers.authorization?.endsWith("stand-in-token")) return [401, { message: "Bad credentials" }];
  if (url.pathname !== "/graphql") return rest(request.method, url, sent, request.headers.accept ?? "");
  const document = graphql.parse(sent.query);
  const errors = graphql.validate(schema, document, rules);
  if (errors.length > 0) return [200, { errors }];
  return [200, graphql.executeSync({ schema, document, variableValues: sent.variables, rootValue: root, fieldResolver })];
}

const server = http.createServer(async (request, response) => {
  const text = Buffer.concat(await request.toArray()).toString();
  const url = new URL(request.url, `http://${request.headers.host}`);
  const sent = text ? JSON.parse(text) : null;
  const [status, body, headers] = answer(request, url, sent);
  const isJson = typeof body !== "string";
  const exchange = { method: request.method, target: url.pathname + url.search, sent, status, body: isJson ? body : null };
  fs.appendFileSync(record, `${JSON.stringify(exchange)}\n`);
  response.writeHead(status, { "content-type": isJson ? "application/json; charset=utf-8" : "text/plain", ...headers });
  response.end(isJson ? JSON.stringify(body) : body);
});
fs.writeFileSync(record, "");
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
process.stdin.on("end", () => process.exit()).resume();
