import { isKnown, MAYBE_EMPTY, UNKNOWN } from "../effects/value.ts";

export interface JustScope {
  variable(name: string): string;
  environment(name: string): string;
  output(code: string): string;
  /** The results of functions without arguments. */
  constants: Record<string, string>;
  /** Counts a step of work at this depth. */
  spend(text: string, depth: number): string;
}

const TOKEN =
  /'''[^]*?(?:'''|$)|"""[^]*?(?:"""|$)|```[^]*?(?:```|$)|'[^']*'?|"(?:[^"\\]|\\[^])*"?|`[^`]*`?|#.*|[a-z_][\w-]*|[:=!]=|=~|&&|\|\||::|\S/gi;

export function tokensOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter((token) => token[0] !== "#");
}

export class JustExpressions {
  at = 0;
  #depth = 0;

  constructor(readonly tokens: string[], readonly scope: JustScope) {}

  take(token: string): boolean {
    return this.tokens[this.at] === token && ++this.at > 0;
  }

  /** With `live` off, as in a branch that is not taken, nothing is run. */
  expression(live = true): string {
    let text = this.value(live);
    while (true) {
      if (this.take("+")) text += this.value(live);
      else if (this.take("/")) text += `/${this.value(live)}`;
      else if (this.take("||")) text = [text, this.value(live)].find((each) => each !== "") ?? "";
      else return this.scope.spend(text, this.#depth);
    }
  }

  /** The expressions up to the next `)`. */
  list(live = true): string[] {
    const values: string[] = [];
    while (this.at < this.tokens.length && !this.take(")")) if (!this.take(",")) values.push(this.expression(live));
    return values;
  }

  value(live = true): string {
    this.scope.spend("", ++this.#depth);
    const text = this.#value(this.tokens[this.at++] ?? "", live);
    this.#depth--;
    return text;
  }

  #value(token: string, live: boolean): string {
    const { scope } = this;
    if (token === "if") return this.#conditional(live);
    if (token === "/") return `/${this.value(live)}`;
    if (token === "(") return this.list(live)[0] ?? "";
    const [quote] = /^(?:'''|"""|```|['"`])/.exec(token) ?? [];
    if (quote) {
      const text = token.slice(quote.length, -quote.length);
      if (quote[0] === "`") return live ? scope.output(text) : UNKNOWN;
      return quote[0] === "'" ? text : text.replace(/\\(.)/g, (_, letter) => letter === "n" ? "\n" : letter);
    }
    if (!this.take("(")) return live ? scope.variable(token) : UNKNOWN;
    const values = this.list(live);
    const [first = "", fallback] = values;
    if (token === "quote") return `'${first.replaceAll("'", "'\\''")}'`;
    if (token === "join") return values.join("/");
    if (token === "shell") return live ? scope.output(first) : UNKNOWN;
    if (!/^env(?:_var(?:_or_default)?)?$/.test(token)) {
      return Object.hasOwn(scope.constants, token) ? scope.constants[token] : UNKNOWN;
    }
    const text = scope.environment(first);
    return text === MAYBE_EMPTY ? fallback ?? UNKNOWN : text;
  }

  #conditional(live: boolean): string {
    const left = this.expression(live);
    const operator = this.tokens[this.at++];
    const right = this.expression(live);
    const isDecided = isKnown(left + right) && (operator === "==" || operator === "!=");
    const holds = isDecided ? (left === right) === (operator === "==") : undefined;
    const branch = (isLive: boolean): string => {
      if (!this.take("{")) return this.value(isLive);
      const text = this.expression(isLive);
      return this.take("}") ? text : UNKNOWN;
    };
    const then = branch(live && holds !== false);
    const otherwise = this.take("else") ? branch(live && holds !== true) : "";
    return holds === undefined ? UNKNOWN : holds ? then : otherwise;
  }
}
