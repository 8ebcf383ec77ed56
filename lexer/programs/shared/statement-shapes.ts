/** Only this much of a text is looked at. */
const LONGEST_OPENING = 2000;

const COMMENTS = /^(?:\s|--.*\n|\/\*[^*]*\*\/)+/;
const NAME = String.raw`[^\s;,]+`;
const OPENING = new RegExp(
  "^(?:" + [
    String
      .raw`(?:drop|alter|create) (?:\w+ ){0,2}(?:table|database|schema|keyspace|view|index|owned|role|user|type|function) \S`,
    `truncate (?:table \\S|${NAME} ?(?:[;,]|$|cascade|restart))`,
    `delete from ${NAME}(?: (?:as )?\\w{1,3})? ?(?:;|$|where |using |returning |limit |order )`,
    `update ${NAME}(?: (?:as )?\\w+)? set `,
    `insert into |select (?:[^a-z]|.*?(?: from |[(;]))|with (?:recursive )?${NAME} as ?\\(`,
    String.raw`(?:begin|start transaction|use|set)\b[^;]{0,80};|do \$|match ?\(|db\.[\w.]+\(`,
  ].join("|") + ")",
  "i",
);

/** Whether a text starts as a database statement does, and not as a sentence with the same first word. */
export function looksLikeStatement(text: string): boolean {
  return OPENING.test(text.slice(0, LONGEST_OPENING).replace(COMMENTS, "").replace(/\s+/g, " "));
}
