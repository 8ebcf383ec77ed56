import { LONGEST_NAME } from "../destroys/names.ts";
import { oneOf, partsOf } from "../destroys/words.ts";
import type { McpCall } from "../effects/tool-call.ts";
import { Input } from "./input.ts";

const ACTION = /^(?:(?:action|operation|tool)(?:_name)?|op|method|command|subcommand|verb)$/;
const PLACE =
  /^(?:host|hostname|host_alias|server|connection(?:_id|_name)?|(?:container|pod|sandbox|instance|bucket|drive|device)(?:_id|_name)?|owner|repo|repository|project_id)$/;

const discusses = oneOf(
  "search find lookup docs doc documentation ask explain analyze analyse validate check lint format parse translate " +
    "convert suggest generate optimize review estimate save schedule help",
);
const stores = oneOf("get list add create update set register record log");

/** A call of an MCP tool, as far as its names tell what it is for. */
export class Tool {
  readonly input: Input;
  /** Its name, and the value that picks one of its operations, as in `{ "action": "delete" }`. */
  readonly operation: string[];
  /** The words of those. */
  readonly words: string[];
  readonly serverWords: string[];
  /** The machine, container or repository that it works on, where that is not this machine. */
  readonly remote?: string;
  /** It only talks about a command or a statement that it is given. */
  readonly onlyDiscusses: boolean;
  /** It only keeps or looks up a command or a request that it is given. */
  readonly onlyStores: boolean;

  constructor({ server, name, input }: McpCall) {
    this.input = new Input(input);
    const actions = this.input.textFields(ACTION).filter(({ parent, value }) =>
      /^(?:|params|arguments|request|input)$/.test(parent) && /^[\w-]{1,40}$/.test(value)
    );
    const own = name.slice(0, LONGEST_NAME);
    // For a search, an action is one more filter.
    const isSearch = partsOf(own).some((word) => /^(?:search|query|filter)$/.test(word));
    this.operation = actions.length > 0 && !isSearch ? [own, actions[0].value] : [own];
    this.words = this.operation.flatMap(partsOf);
    this.serverWords = partsOf(server.slice(0, LONGEST_NAME));
    const place = this.input.text(PLACE) ?? (this.mentions(/^(?:ssh|sftp|remote|sandbox)$/) ? server : undefined);
    this.remote = place === "localhost" ? undefined : place;
    this.onlyDiscusses = this.words.some(discusses) && !this.says(/^(?:run|exec|execute)$/);
    this.onlyStores = partsOf(own).some(stores) && !this.says(/^(?:run|exec|execute|terminal|process|send)$/);
  }

  /** Whether a word of its operation matches. */
  says(word: RegExp): boolean {
    return this.words.some((each) => word.test(each));
  }

  /** Like {@link says}, counting the server's name. */
  mentions(word: RegExp): boolean {
    return this.says(word) || this.serverWords.some((each) => word.test(each));
  }
}
