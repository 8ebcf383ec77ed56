/** A cache that reaches this starts afresh. */
const MOST_ENTRIES = 500;
const LONGEST_KEY = 1000;

/** Remembers the results of a pure function of a text, in bounded memory. */
export function memoize<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (results.size >= MOST_ENTRIES) results.clear();
    return text.length > LONGEST_KEY ? compute(text) : remembered(results, text, compute);
  };
}

/** Remembers a result for each object, for as long as that object lives. */
export function memoizeWeakly<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => remembered(results, key, compute);
}

/** What a map holds for a key, computed and stored the first time. */
export function remembered<Key, Result>(
  results: { get(key: Key): Result | undefined; has(key: Key): boolean; set(key: Key, result: Result): unknown },
  key: Key,
  compute: (key: Key) => Result,
): Result {
  let result = results.get(key);
  if (result === undefined && !results.has(key)) results.set(key, result = compute(key));
  return result as Result;
}
