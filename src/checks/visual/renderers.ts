import type { Renderer } from "./renderer.ts";
import { storybook } from "./storybook/storybook.ts";
import { widgetbook } from "./widgetbook/widgetbook.ts";

export const RENDERERS: Renderer[] = [storybook, widgetbook];
