import { isObject } from "../../../lexer/mod.ts";
import type { ToolOutput } from "../../../rules/mod.ts";

/** A tool's result is any JSON. Each string in it is text, but for those that {@link isBinary} names. */
export function outputOf(response: unknown): ToolOutput {
  let text: string | undefined;
  return {
    get text(): string {
      if (text !== undefined) return text;
      const texts: string[] = [];
      mapTexts(response, (each) => (texts.push(each), each));
      return text = texts.join("\n");
    },
    edited(edits): unknown {
      let offset = 0;
      let next = 0;
      return mapTexts(response, (each) => {
        let result = "";
        let at = 0;
        for (; edits[next]?.end <= offset + each.length; next++) {
          result += each.slice(at, edits[next].start - offset) + edits[next].text;
          at = edits[next].end - offset;
        }
        offset += each.length + 1;
        return result + each.slice(at);
      });
    },
  };
}

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((member) => mapTexts(member, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, isBinary(key, value) ? member : mapTexts(member, change)]),
  );
}

/** The fields with an image, a PDF or a sound in base64: of Read, of a notebook, of an MCP tool, and of the shell. */
function isBinary(key: string, holder: Record<string, unknown>): boolean {
  if (typeof holder[key] !== "string") return false;
  if (key === "data") return holder.type === "base64" || holder.type === "image" || holder.type === "audio";
  return key === "base64" || key === "image_data" || key === "blob" || (key === "stdout" && holder.isImage === true);
}
