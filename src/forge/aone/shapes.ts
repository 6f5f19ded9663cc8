import { z } from "zod";

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");
const id = z.union([z.number(), z.string()]).transform(String);
const account = z
  .union([z.string(), z.object({ account: text, username: text, name: text })])
  .nullish()
  .transform((user) => (typeof user === "string" ? user : user?.account || user?.username || user?.name) || "ghost");
const flag = z.union([z.boolean(), z.number()]).nullish().transform(Boolean);

/** `a1` prints null for an empty list. */
function list<Item extends z.ZodType>(item: Item) {
  return z
    .array(item)
    .nullable()
    .transform((items) => items ?? []);
}

export const WhoAmI = z.object({ account: z.string().min(1) });

export const View = z.object({
  mergeRequest: z.object({
    title: text,
    description: text,
    author: account,
    state: text,
    targetBranch: z.string().min(1),
    detailUrl: z.url(),
    sourceBranch: z.string().regex(/^[0-9a-f]{40,64}$/, "expected the head commit"),
  }),
});

export const Notes = list(
  z.object({
    id,
    note: text,
    path: text,
    line: z.number().nullish(),
    author: account,
    parentNoteId: id.nullish(),
    outdated: flag,
    closed: flag,
    createdAt: id.nullish(),
  }),
);

export const Status = z.object({
  checks: list(z.object({ name: text, state: text, status: text, result: text, conclusion: text })).default([]),
});

export const WorkItems = list(z.object({ id }));

export const WorkItem = z.object({
  subject: text,
  description: text,
  comments: list(z.object({ author: account, content: text, body: text })).default([]),
});
