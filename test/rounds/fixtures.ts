// Bodies in the shape of each bot's, with our own words.

export const CODEX = "chatgpt-codex-connector[bot]";
export const RABBIT = "coderabbitai[bot]";
export const COPILOT = "copilot-pull-request-reviewer[bot]";
export const BUGBOT = "cursor[bot]";
export const GREPTILE = "greptile-apps[bot]";
export const CLAUDE = "claude[bot]";
export const GEMINI = "gemini-code-assist[bot]";

const BASE = "0".repeat(40);
const fold = (title: string, inside: string) =>
  `<details>\n<summary>${title}</summary><blockquote>\n\n${inside}\n\n</blockquote></details>`;

export const codexClean = (commit: string) =>
  `Codex Review: Didn't find any major issues. Nice.\n\n**Reviewed commit:** \`${commit.slice(0, 10)}\``;
export const codexReview = (commit: string, inside = "") =>
  `\n### 💡 Codex Review\n\n${inside}\n\n**Reviewed commit:** \`${commit.slice(0, 10)}\`\n\n<details> <summary>About</summary>\nText.\n</details>`;
export const codexFinding = (title: string, level = "P1") =>
  `**<sub><sub>![${level} Badge](https://img.example/${level})</sub></sub>  ${title}**\n\nWhy it matters.`;
export const codexState = (code: object, security: object = { commit_sha: null }) =>
  `<!-- codex-pull-request-review-summary -->\n<!-- codex-review-state:v1 ${JSON.stringify({ code_review: code, security_review: security })} -->`;
export const codexDone = (commit: string, found = false) => ({
  commit_sha: commit,
  status: "completed",
  has_any_findings: found,
  has_unresolved_findings: found,
});

export const rabbitNotice = (kind: string, commit: string) =>
  `<!-- This is an auto-generated comment: ${kind} by coderabbit.ai -->\n> Files between ${BASE} and ${commit}.\n`;
export const rabbitClean = (commit: string) =>
  `<!-- recent_review_start -->\n\nNo actionable comments were generated in the recent review.\n\nFiles between ${BASE} and ${commit}.\n<!-- recent_review_end -->`;
export const rabbitReview = [
  "**Actionable comments posted: 0**",
  `> [!CAUTION]\n${fold("⚠️ Outside diff range comments (1)", fold("price.js (1)", "`1-2`: _⚠️ Potential issue_ | _🟠 Major_\n\n**A missing rate crashes.**\n\nIt reads `rate.value`.")).replace(/^/gm, "> ")}`,
  fold(
    "🧹 Nitpick comments (2)",
    fold(
      "docs/my notes.md (2)",
      `\`3\`: **Reword this.**\n\n${fold("Proposed fix (1)", "```md\n`9-9`: not a finding\n</details>\n```")}\n\n---\n\n\`8-9\`: **Drop this.**`,
    ),
  ),
  fold("🔇 Additional comments (1)", fold("price.js (1)", "`5`: LGTM")),
].join("\n\n");

export const copilotClean =
  "## Pull request overview\n\nCopilot reviewed 1 out of 1 changed files and generated no new comments.";
export const copilotSuppressed = `${copilotClean}\n\n<details>\n<summary>Comments suppressed due to low confidence (2)</summary>\n\n**price.js:2**\n* The discount is added.\n\`\`\`\nreturn a + b;\n\`\`\`\n**tax.js:7**\n* Rounds twice.\n</details>`;
export const copilotMissed =
  '**Findings:** None\n\n<details>\n<summary><strong>Previously missed (1)</strong></summary>\n\n<details>\n<summary><picture><img alt="High"></picture> Close the file</summary>\n\n`src/\u200bio.js:12`\n\nIt leaks.\n</details>\n</details>';

export const bugbotReview = (result: string, commit: string) =>
  `<!-- BUGBOT_REVIEW -->\nBugbot reviewed your changes and ${result}.\n\n<sup>Reviewed for commit ${commit}.</sup>`;
export const greptileSummary = (commit: string, message = "Change") =>
  `<!-- greptile_summary -->\n<h2>Confidence Score: 5/5</h2>\n\nLast reviewed commit: ["${message}"](https://github.com/acme/widgets/commit/${commit})`;
export const claudeCounts = (normal: number, nit = 0) =>
  `A table.\n<!-- bughunter-severity: {"normal": ${normal}, "nit": ${nit}, "pre_existing": 0} -->`;
export const geminiReview = "## Code Review\n\nThis changes the price.";
export const copilotHeadline = (headline: string) =>
  `## Copilot review overview\n\n### ${headline}\n\nOne sentence.\n\n**Findings:** None\n- **Comments generated:** 0 new`;
export const greptileOutside = (...commits: string[]) =>
  `<!-- greptile_outside_diff -->\n\n<h3>Comments Outside Diff</h3>\n\n${
    commits
      .map(
        (commit, index) =>
          `- <img alt="P1" src="x">&nbsp;**Lost alert ${index}** \`far.js:5\` <a href="https://github.com/acme/widgets/blob/${commit}/far.js#L5">▶</a>\n\n  Why.`,
      )
      .join("\n") || "No findings outside the diff remain."
  }`;
export const greptileOlder = (commit: string, inside = "<!-- greptile_other_comments_section -->") =>
  `<h3>Greptile Summary</h3>\n\n- A point.\n\n${inside}\n\n<sub>Last reviewed commit: ${commit.slice(0, 7)}</sub>`;
export const greptileSection =
  '<!-- greptile_failed_comments -->\n<details><summary><h3>Comments Outside Diff (1)</h3></summary>\n\n1. `lib/old.js`, line 7-9 ([link](x))\n\n   <a href="#"><img alt="P2" src="x"></a> **Stale cache**\n\n   Why.\n</details>\n<!-- /greptile_failed_comments -->';
