/** `at name (path:1:2)`, and Vitest's `❯ name path:1:2`. */
export const NODE_FRAME = /^\s*(?:at|❯) (?:[^()]* \(|(?:\S+ ){0,3})(?<path>[^\s(]\S*?):(?<line>\d+):\d+\)?(?: \{)?$/;
