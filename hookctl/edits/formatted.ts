const WIDTH = 88;

/** JSON that is on one line where that fits. */
export function formatted(value: unknown, indent = "", unit = "  "): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const items = Object.entries(value).filter(([, item]) => item !== undefined)
    .map(([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + formatted(item, indent + unit, unit));
  const line = isList ? `[${items.join(", ")}]` : items.length === 0 ? "{}" : `{ ${items.join(", ")} }`;
  if (indent.length + line.length <= WIDTH && !line.includes("\n")) return line;
  return `${isList ? "[" : "{"}\n${items.map((item) => indent + unit + item).join(",\n")}\n${indent}${
    isList ? "]" : "}"
  }`;
}
