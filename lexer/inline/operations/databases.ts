// No driver is known by name. A statement is sent when it is handed to a function whose name says that it runs things.

import { isKnown, UNKNOWN } from "../../effects/value.ts";
import { looksLikeStatement } from "../../programs/shared/statement-shapes.ts";
import type { Interpreter } from "../interpreter.ts";
import { type Connection, type InlineValue, NOTHING, type SentStatement } from "../values.ts";
import type { ForeignCall } from "./operation.ts";

const RUNS =
  /^\$?(?:exec|query|run|raw|fetch|read_sql|batch|send_?command)|^(?:sql|unsafe|command|call|all|get|none|any|one|many)$/i;
const WRAPS = /^(?:text|sql|ddl|prepare)$/i;
const OPENS = /connect|engine|database|client|pool|configure|sqlite|duckdb|redis|postgres|knex|sequelize|pglite/i;
const FAKES = /fake|mock|memory|pg-mem|pglite/i;
const EMBEDDED = /sqlite|duckdb/i;
const TRANSACTION = /^\s*(?:begin|start transaction|commit|rollback)\b/i;
const FLUSH = /^flush(?:all|db)\b/i;
const DEEPEST_SETTING = 3;

/** Notes what a call sends to a database. Returns its result, as far as that concerns one. */
export function callDatabase(interpreter: Interpreter, call: ForeignCall): InlineValue {
  const { method, receiver, args, fields } = call;
  const given = [...args, ...fields?.values() ?? []];
  const inherited = receiver.connection ?? given.find((value) => value.connection)?.connection;
  // A MongoDB client picks its database after it has connected.
  const connection = /^(?:db|get_database)$/.test(method) && inherited?.file === undefined && given[0]
    ? { name: given[0].text }
    : inherited ?? opened(interpreter, call);
  const send = (code: InlineValue): SentStatement => {
    const statement = { code, isSql: !code.text.startsWith("db."), connection, call: interpreter.here() };
    interpreter.statements.add(statement);
    return statement;
  };
  // A regular expression has an `exec` too.
  const isRun = RUNS.test(method) && method !== "SQL" && receiver.number === undefined;
  if (isRun || WRAPS.test(method)) {
    const statements = receiver.type === "statement" ? [receiver] : statementsIn(given[0] ?? NOTHING, method);
    if (isRun) statements.forEach(send);
    if (statements.length > 0 && WRAPS.test(method)) return { ...statements[0], type: "statement", connection };
  }
  // In a query builder, the condition may follow the verb.
  if (receiver.sent && !isRun && !/^(?:returning|catch|finally)$/.test(method)) {
    interpreter.statements.delete(receiver.sent);
  }
  // Where nothing commits and no error leads to it, a rollback ends a trial run.
  if (method === "rollback") interpreter.rollsBack ??= !/commit|except|catch/i.test(interpreter.code.text);
  const spelled = spelledBy(call);
  const sent = spelled ? send({ text: spelled }) : undefined;
  const madeBy = `${receiver.madeBy?.slice(-40) ?? receiver.name ?? ""}.${method}`;
  return { text: UNKNOWN, connection, madeBy, sent: spelled?.startsWith("DELETE") ? sent : undefined };
}

/** The statements in an argument: a text, a list of them, or an object such as `{ text, values }`. */
function statementsIn(value: InlineValue, method: string): InlineValue[] {
  const { list, fields } = value;
  const candidates = fields ? ["text", "sql", "query"].flatMap((name) => fields.get(name) ?? []) : list ?? [value];
  return candidates.filter(({ text, file }) =>
    file?.endsWith(".sql") || looksLikeStatement(text) || TRANSACTION.test(text) ||
    (FLUSH.test(text) && /command|call/i.test(method))
  );
}

/** The statement that a method's own name spells, as MongoDB's shell, Redis or SQL would have it. */
function spelledBy({ method, receiver, args, fields }: ForeignCall): string | undefined {
  const name = method.replaceAll("_", "").toLowerCase();
  const [first] = args;
  const isBare = !first && !fields;
  if (/^flush(?:all|db)$/.test(name)) return name;
  if (/^(?:deletemany|updatemany)$/.test(name)) {
    const filter = first?.fields?.size === 1 && first.fields.get("where") || first || fields?.get("filter");
    return `db.${name}(${isBare || filter?.isEmpty ? "{}" : "'…'"})`;
  }
  if (
    name === "dropdatabase" ||
    (name === "command" && (first?.fields?.has("dropDatabase") || first?.text === "dropDatabase"))
  ) {
    return first && name !== "command" ? `DROP DATABASE ${nameIn(first)}` : "db.dropDatabase()";
  }
  const owner = receiver.madeBy ?? receiver.name ?? "";
  const isCollection = receiver.connection || /(?:^|\.)(?:db\.\w+|collection)$/.test(owner);
  if (name === "dropcollection" || (name === "drop" && isBare && isCollection)) return "db.collection.drop()";
  const [, kind] = /^drop(table|schema|all)(?:ifexists|s)?$/.exec(name) ?? [];
  if (kind) return kind === "all" ? `DROP TABLE ${UNKNOWN}` : `DROP ${kind} ${nameIn(first ?? NOTHING)}`;
  // The calls before these select a whole table: `User.objects.all()`, `query(User)`, `knex("users")`.
  const isTable = /\.(?:objects\.all|query|knex|db|trx|table|from)$/.test(receiver.madeBy ?? "") && !first;
  if (isTable && name === "truncate") return `TRUNCATE ${UNKNOWN}`;
  if ((isTable && /^del(?:ete)?$/.test(name)) || name === "deletefrom") return `DELETE FROM ${UNKNOWN}`;
}

function nameIn({ text }: InlineValue): string {
  return isKnown(text) ? `"${text.replaceAll('"', "")}"` : UNKNOWN;
}

/** The connection that a call opens, if its name says that it does. */
function opened(interpreter: Interpreter, { name, method, args, fields }: ForeignCall): Connection | undefined {
  // `duckdb.sql(…)` uses a database in memory.
  if (/^duckdb\.(?:sql|execute|query)$/.test(name)) return { file: "" };
  if (!OPENS.test(method) && name !== "sqlite.open" || /^drop/i.test(method)) return undefined;
  const texts = [...args, { text: "", fields }].flatMap((value) => textsIn(value, 0));
  const connection: Connection = {};
  if (FAKES.test(name) || (EMBEDDED.test(name) && args.length === 0 && !fields)) connection.file = "";
  else if (EMBEDDED.test(name) && args[0] && !args[0].fields) connection.file = args[0].text;
  for (const text of texts) {
    const [, file] = /^(?:sqlite|duckdb)[\w+]*:\/{0,3}([^?]*)/.exec(text) ??
      /^(\S*:memory:\S*|\S+\.(?:db|sqlite3?|duckdb))$/.exec(text) ?? [];
    connection.file ??= file;
    connection.name ??= /^[\w+]+:\/\/[^/]*\/([^?]+)|\b(?:dbname|database)=(\S+)/.exec(text)?.slice(1).join("");
  }
  interpreter.connections.push(connection);
  return connection;
}

/**
 * The texts in a value and its fields. A field that names the database comes as `database=NAME`.
 * Django's `ENGINE` only looks like a file.
 */
function textsIn({ text, fields, type }: InlineValue, depth: number): string[] {
  if (!fields || type || depth > DEEPEST_SETTING) return [text.slice(0, 500)];
  return [...fields].slice(0, 20).filter(([key]) => key !== "ENGINE").flatMap(([key, value]) =>
    textsIn(value, depth + 1).flatMap((each) =>
      /^(?:dbname|database|db)$/.test(key) ? [each, `database=${each}`] : each
    )
  );
}
