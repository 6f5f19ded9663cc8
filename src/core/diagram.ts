import { z } from "zod";

const name = z.string().min(1).max(200);
const element = z.object({
  name,
  symbol: z.string().optional().describe("The definition or file that it stands for, if `name` is not one."),
});

function diagramOf<Support extends z.ZodRawShape>(support: Support) {
  const edge = z.object({ from: name, to: name, label: z.string().max(200), ...support });
  const cardinality = z.enum(["one-to-one", "one-to-many", "many-to-one", "many-to-many"]);
  return z.discriminatedUnion("kind", [
    z.object({
      kind: z.literal("sequence"),
      title: name,
      participants: z.array(element).min(1).max(40),
      messages: z.array(edge).max(200),
    }),
    z.object({
      kind: z.literal("entityRelation"),
      title: name,
      entities: z
        .array(element.extend({ fields: z.array(z.object({ name, type: z.string() })) }))
        .min(1)
        .max(40),
      relations: z.array(edge.extend({ cardinality })).max(200),
    }),
    z.object({
      kind: z.literal("stateMachine"),
      title: name,
      states: z.array(element).min(1).max(40),
      initial: name,
      transitions: z.array(edge).max(200),
    }),
  ]);
}

/** As a model or an agent draws it. */
export const DiagramDraft = diagramOf({});
export type DiagramDraft = z.infer<typeof DiagramDraft>;

/** As checked against the graph: an edge whose `support` is null is unverified. */
export const Diagram = diagramOf({ support: z.object({ path: z.string(), line: z.int() }).nullable() });
export type Diagram = z.infer<typeof Diagram>;
