/** Claude Code's own tools, with the former names that settings still carry. */
export const TOOL_NAMES = (
  "Agent Artifact AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree " +
  "ExitPlanMode ExitWorktree Glob Grep KillShell ListMcpResourcesTool LS LSP Monitor MultiEdit NotebookEdit " +
  "NotebookRead PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ScheduleWakeup SendMessage Skill " +
  "SlashCommand StructuredOutput Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete " +
  "TodoRead TodoWrite ToolSearch WebFetch WebSearch Workflow Write"
).split(" ");
