import type { Access } from "./access.ts";

const USER_DATA = ["/Users", "/Volumes", "/private/var/root", "/private/tmp", "/Library/Keychains"];
const SYSTEM_SERVICES = [
  "com.apple.system.opendirectoryd.libinfo",
  "com.apple.system.opendirectoryd.membership",
  "com.apple.system.logger",
  "com.apple.system.notification_center",
  "com.apple.bsd.dirhelper",
  "com.apple.logd",
  "com.apple.trustd.agent",
  "com.apple.FSEvents",
];

/** A profile for macOS's `sandbox-exec`. The last rule that matches wins. */
export function seatbeltProfile({ tree, temporary, writable, readable, hidden, secrets }: Access): string {
  const under = (paths: string[]) => paths.map((path) => `(subpath ${JSON.stringify(path)})`).join(" ");
  const own = [tree, temporary, ...writable];
  return [
    "(version 1)",
    "(deny default)",
    "(allow process-exec process-fork sysctl-read ipc-posix-shm ipc-posix-sem pseudo-tty file-ioctl file-read*)",
    "(allow signal process-info* (target same-sandbox))",
    `(allow mach-lookup ${SYSTEM_SERVICES.map((name) => `(global-name "${name}")`).join(" ")})`,
    `(deny file-read-data ${under([...USER_DATA, ...hidden])})`,
    `(allow file-read-data ${under([...readable, ...own])})`,
    ...(secrets.length > 0 ? [`(deny file-read-data ${under(secrets)})`] : []),
    `(allow file-write* ${under([...own, "/dev/null", "/dev/fd", "/dev/stdout", "/dev/stderr"])})`,
    '(allow network-bind network-inbound (local ip "localhost:*"))',
    '(allow network-outbound (remote ip "localhost:*"))',
    `(allow network* ${under(own)})`,
  ].join("\n");
}
