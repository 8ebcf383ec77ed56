export function draftingPrompt(): string {
  return "";
}
