import { beforeEach, vi } from "vitest";

const SET_ASIDE = "ONUS_TEST_EXTRA_CA_CERTS";

/** Extra certificates add a fifth of a second to the start of every Node process, and few tests need them. */
export function setCertificatesAside() {
  if (process.env.NODE_EXTRA_CA_CERTS) process.env[SET_ASIDE] = process.env.NODE_EXTRA_CA_CERTS;
  delete process.env.NODE_EXTRA_CA_CERTS;
}

/** For a test file that installs packages from a registry. */
export function restoreCertificates() {
  beforeEach(() => void vi.stubEnv("NODE_EXTRA_CA_CERTS", process.env[SET_ASIDE]));
}
