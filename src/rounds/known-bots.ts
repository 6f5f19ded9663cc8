import { UserError } from "../core/errors.ts";
import type { BotSettings } from "../core/settings.ts";
import type { Bot } from "./bot.ts";
import { bugbot } from "./bots/bugbot.ts";
import { claude } from "./bots/claude.ts";
import { codeRabbit } from "./bots/coderabbit.ts";
import { codex } from "./bots/codex.ts";
import { copilot } from "./bots/copilot.ts";
import { gemini } from "./bots/gemini.ts";
import { greptile } from "./bots/greptile.ts";
import { onus } from "./bots/onus.ts";

const VENDORS: Bot[] = [codex, codeRabbit, copilot, bugbot, greptile, claude, gemini];

/** A user's entry adds a bot, or more markers to one that we know. `viewer` is the account that Onus posts as here. */
export function knownBots(defined: readonly BotSettings[] = [], viewer?: string): Bot[] {
  const bots = new Map([...VENDORS, onus(viewer)].map((bot) => [bot.login, bot]));
  for (const entry of defined) {
    const login = plainName(entry.login);
    const bot = bots.get(login) ?? { login, name: login, nudge: "A person should ask it for a review." };
    const markers = (key: "clean" | "findings" | "running") => [
      ...(bot[key] ?? []),
      ...(entry[key] ?? []).map(toMarker),
    ];
    bots.set(login, {
      ...bot,
      accounts: entry.accounts ?? bot.accounts,
      nudge: entry.nudge ?? bot.nudge,
      clean: markers("clean"),
      findings: markers("findings"),
      running: markers("running"),
      skipped: [
        ...(bot.skipped ?? []),
        ...(entry.skipped ?? []).map((text) => ({ marker: toMarker(text), reason: `It says: ${text}` })),
      ],
      commit: [
        ...(bot.commit ?? []),
        ...(entry.commit ?? []).map((text) => new RegExp(`${quote(text)}\\W{0,10}([0-9a-f]{7,40})\\b`, "i")),
      ],
    });
  }
  return [...bots.values()];
}

/** By login or by name, in any letter case. */
export function findBots(known: Bot[], names: readonly string[]): Bot[] {
  const found = names.map((name) => {
    const bot = known.find((each) => [each.login, each.name].some((own) => plainName(own) === plainName(name)));
    if (bot) return bot;
    const choices = known.map((each) => each.name.toLowerCase()).join(", ");
    throw new UserError(
      `No known bot is named "${name}". Choose from ${choices}, or add it under \`bots\` in your settings.`,
    );
  });
  return [...new Set(found)];
}

function plainName(name: string): string {
  return name.toLowerCase().replace(/^@|\[bot\]$/g, "");
}

function quote(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
}

/** Whole words only, so that `0 issues` is not found in `10 issues`. `{n}` stands for a count. */
function toMarker(text: string): RegExp {
  const pattern = text.split(/\{n\}/i).map(quote).join("(\\d{1,9})");
  return new RegExp(`${/^(\w|\{n\})/i.test(text) ? "\\b" : ""}${pattern}${/\d$/.test(text) ? "\\b" : ""}`, "i");
}
