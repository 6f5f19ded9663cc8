-- A database as format 1 wrote it. Never write it again: it stands for what users have.
PRAGMA user_version = 1;
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE artifacts (
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    title TEXT NOT NULL,
    blocks TEXT NOT NULL,
    created_at TEXT NOT NULL,
    PRIMARY KEY (id, revision)
  );
INSERT INTO "artifacts" VALUES('report-853b33ec',1,'853b33ec','Walkthrough','[{"kind":"markdown","text":"1 file, +1 −1."},{"kind":"markdown","text":"### 1. mean in mean.mjs"},{"kind":"markdown","text":"Impact: No other code is known to depend on what changed."},{"kind":"table","columns":["File","Change","Lines"],"rows":[["mean.mjs","modified","+1 −1"]]}]','2026-12-27T10:42:02.007Z');
CREATE TABLE cancellations (run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE);
CREATE TABLE cohort_notes (
    series TEXT NOT NULL,
    cohort TEXT NOT NULL,
    summary TEXT,
    diagrams TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (series, cohort)
  );
CREATE TABLE decisions (
    sequence INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    action TEXT NOT NULL,
    decided_by TEXT NOT NULL,
    decided_at TEXT NOT NULL,
    reason TEXT
  );
INSERT INTO "decisions" VALUES(1,'f-bb4929ae','dismiss','unknown','2026-12-27T10:42:04.826Z','No caller passes an empty list.');
CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    event TEXT NOT NULL
  );
INSERT INTO "events" VALUES(1,'853b33ec','{"kind":"stage","stage":"plan","detail":"indexing the code"}');
INSERT INTO "events" VALUES(2,'853b33ec','{"kind":"stage","stage":"find","detail":"4 readers"}');
INSERT INTO "events" VALUES(3,'853b33ec','{"kind":"task","name":"find/1a/all","title":"lines","state":"waiting"}');
INSERT INTO "events" VALUES(4,'853b33ec','{"kind":"task","name":"find/1b+1c/all","title":"removed behaviour, cross-file","state":"waiting"}');
INSERT INTO "events" VALUES(5,'853b33ec','{"kind":"task","name":"find/2+4/all","title":"security, performance","state":"waiting"}');
INSERT INTO "events" VALUES(6,'853b33ec','{"kind":"task","name":"find/3a+3b+3c+5/all","title":"reuse, abstraction, consistency, tests","state":"waiting"}');
INSERT INTO "events" VALUES(7,'853b33ec','{"kind":"task","name":"find/1a/all","title":"lines","state":"running"}');
INSERT INTO "events" VALUES(8,'853b33ec','{"kind":"task","name":"find/1b+1c/all","title":"removed behaviour, cross-file","state":"running"}');
INSERT INTO "events" VALUES(9,'853b33ec','{"kind":"task","name":"find/2+4/all","title":"security, performance","state":"running"}');
INSERT INTO "events" VALUES(10,'853b33ec','{"kind":"task","name":"find/3a+3b+3c+5/all","title":"reuse, abstraction, consistency, tests","state":"running"}');
INSERT INTO "events" VALUES(11,'853b33ec','{"kind":"task","name":"find/1b+1c/all","title":"removed behaviour, cross-file","state":"done","usage":{"requests":1,"inputTokens":1487,"cachedTokens":0,"outputTokens":60}}');
INSERT INTO "events" VALUES(12,'853b33ec','{"kind":"task","name":"find/1a/all","title":"lines","state":"done","usage":{"requests":1,"inputTokens":1352,"cachedTokens":0,"outputTokens":139}}');
INSERT INTO "events" VALUES(13,'853b33ec','{"kind":"task","name":"find/2+4/all","title":"security, performance","state":"done","usage":{"requests":1,"inputTokens":1431,"cachedTokens":0,"outputTokens":60}}');
INSERT INTO "events" VALUES(14,'853b33ec','{"kind":"task","name":"find/3a+3b+3c+5/all","title":"reuse, abstraction, consistency, tests","state":"done","usage":{"requests":1,"inputTokens":1553,"cachedTokens":0,"outputTokens":60}}');
INSERT INTO "events" VALUES(15,'853b33ec','{"kind":"stage","stage":"verify","detail":"1 claim"}');
INSERT INTO "events" VALUES(16,'853b33ec','{"kind":"task","name":"verify/first/64498c","title":"verify Wrong result","state":"waiting"}');
INSERT INTO "events" VALUES(17,'853b33ec','{"kind":"task","name":"verify/first/64498c","title":"verify Wrong result","state":"running"}');
INSERT INTO "events" VALUES(18,'853b33ec','{"kind":"task","name":"verify/first/64498c","title":"verify Wrong result","state":"done","usage":{"requests":1,"inputTokens":2079,"cachedTokens":0,"outputTokens":153}}');
INSERT INTO "events" VALUES(19,'853b33ec','{"kind":"stage","stage":"prove","detail":"1 reproduction"}');
INSERT INTO "events" VALUES(20,'853b33ec','{"kind":"finding","finding":{"id":"f-bb4929ae","severity":"critical","confidence":"high","axis":"correctness","source":"1a","summary":"The line return sum / list.length; gives a wrong result.","shortSummary":"Wrong result","failureScenario":"Any input that reaches return sum / list.length; comes out wrong.","locations":[{"path":"mean.mjs","line":4,"side":"new","snippet":"  return sum / list.length;"}],"evidence":{"kind":"proven","trace":"Followed it through the code.","proof":{"reproduction":{"files":[{"path":"repro.mjs","content":"import { mean } from \"./mean.mjs\";\nif (Number.isNaN(mean([]))) { console.log(\"got NaN\"); process.exit(1); }\n"}],"command":"node repro.mjs","symptom":"got NaN"},"head":{"exitCode":1,"output":"got NaN"},"base":{"exitCode":0,"output":""},"fixed":{"exitCode":0,"output":""}}},"status":"open","suggestion":{"path":"mean.mjs","line":4,"endLine":4,"replacement":"  return list.length === 0 ? 0 : sum / list.length;","checked":true}}}');
INSERT INTO "events" VALUES(21,'853b33ec','{"kind":"stage","stage":"walkthrough"}');
INSERT INTO "events" VALUES(22,'853b33ec','{"kind":"task","name":"walkthrough","title":"write the walkthrough","state":"waiting"}');
INSERT INTO "events" VALUES(23,'853b33ec','{"kind":"task","name":"walkthrough","title":"write the walkthrough","state":"running"}');
INSERT INTO "events" VALUES(24,'853b33ec','{"kind":"task","name":"walkthrough","title":"write the walkthrough","state":"done","usage":{"requests":1,"inputTokens":1135,"cachedTokens":0,"outputTokens":27}}');
CREATE TABLE leases (
    name TEXT PRIMARY KEY,
    pid INTEGER NOT NULL,
    host TEXT NOT NULL,
    since INTEGER NOT NULL,
    expires INTEGER NOT NULL
  );
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE reviews (run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE, record TEXT NOT NULL);
INSERT INTO "reviews" VALUES('853b33ec','{"schemaVersion":1,"id":"853b33ec","target":"6a235c8765","effort":"medium","model":"openai-compatible/scripted","base":"a14348e94cc1851058be655e6f83ffcc4e0225a3","head":"6a235c87655b8d5da313b1dc4a420c3c47464a48","status":"complete","startedAt":"2026-12-27T10:41:51.377Z","seconds":10.6,"files":[{"path":"mean.mjs","status":"modified","kind":"source","coverage":"read","added":1,"deleted":1}],"axisEvidence":[{"axis":"correctness","state":"pass"},{"axis":"security","state":"pass"},{"axis":"test-gap","state":"pass"},{"axis":"build","state":"not-applicable","note":"no tests on either side"},{"axis":"api-contract","state":"not-applicable","note":"no API spec changed"},{"axis":"visual","state":"not-applicable"}],"gates":null,"findings":[{"id":"f-bb4929ae","severity":"critical","confidence":"high","axis":"correctness","source":"1a","summary":"The line return sum / list.length; gives a wrong result.","shortSummary":"Wrong result","failureScenario":"Any input that reaches return sum / list.length; comes out wrong.","locations":[{"path":"mean.mjs","line":4,"side":"new","snippet":"  return sum / list.length;"}],"evidence":{"kind":"proven","trace":"Followed it through the code.","proof":{"reproduction":{"files":[{"path":"repro.mjs","content":"import { mean } from \"./mean.mjs\";\nif (Number.isNaN(mean([]))) { console.log(\"got NaN\"); process.exit(1); }\n"}],"command":"node repro.mjs","symptom":"got NaN"},"head":{"exitCode":1,"output":"got NaN"},"base":{"exitCode":0,"output":""},"fixed":{"exitCode":0,"output":""}}},"status":"open","suggestion":{"path":"mean.mjs","line":4,"endLine":4,"replacement":"  return list.length === 0 ? 0 : sum / list.length;","checked":true}}],"discarded":[],"cohorts":[{"key":"k-acf60c3915","title":"mean in mean.mjs","impact":0,"reason":"No other code is known to depend on what changed.","derivation":"graph","files":["mean.mjs"]}],"tests":[],"contract":[],"snapshots":[],"dependencies":[],"ci":[],"usage":{"requests":6,"inputTokens":9037,"cachedTokens":0,"outputTokens":499},"notes":[],"withheldApproval":[],"errors":[],"report":"/project/.onus/reviews/2026-12-27-104151-6a235c8765.md"}');
CREATE TABLE run_inputs (run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE, inputs TEXT NOT NULL);
INSERT INTO "run_inputs" VALUES('853b33ec','{"subject":{"target":"6a235c8765","kind":"commits","change":{"base":"a14348e94cc1851058be655e6f83ffcc4e0225a3","head":"6a235c87655b8d5da313b1dc4a420c3c47464a48","whole":false,"files":[{"path":"mean.mjs","status":"modified","kind":"source","oldBlob":"7a97f8a18052db33da241275d459635fa2c4b332","newBlob":"f2885d3ff374afc8fce889aff8be5ddf3c935209","oldLength":5,"newLength":5,"added":1,"deleted":1,"hunks":[{"oldStart":1,"oldLines":5,"newStart":1,"newLines":5,"lines":[" export function mean(list) {","-  if (list.length === 0) return 0;","+  // Callers pass at least one number.","   const sum = list.reduce((a, b) => a + b, 0);","   return sum / list.length;"," }"]}]}]},"intent":["Change"],"series":"commits:6a235c8765","trusted":{"rules":"6a235c87655b8d5da313b1dc4a420c3c47464a48","manifest":"6a235c87655b8d5da313b1dc4a420c3c47464a48"},"own":true,"light":false,"inherited":[],"decisions":[],"notes":[],"withheldApproval":[]},"request":{"run":true,"model":"openai-compatible/scripted","baseUrl":"http://127.0.0.1:45769/v1","commit":"HEAD","needsVerdict":false},"options":{"effort":"medium","model":"openai-compatible/scripted","baseUrl":"http://127.0.0.1:45769/v1","run":"sandboxed"},"settings":{},"guidance":{"rules":[],"manifest":{"domains":[],"relatedPaths":[],"recommendedTests":[],"requiredConfigurations":[],"requiredAgents":[],"unverifiedDimensions":[],"verificationNotes":[]},"dismissed":[]}}');
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    -- The same command finds its waiting run by this.
    key TEXT NOT NULL,
    series TEXT NOT NULL,
    target TEXT NOT NULL,
    head TEXT NOT NULL,
    state TEXT NOT NULL,
    pid INTEGER NOT NULL,
    host TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
  );
INSERT INTO "runs" VALUES('853b33ec','32946cbcb23d31c3','commits:6a235c8765','6a235c8765','6a235c87655b8d5da313b1dc4a420c3c47464a48','finished',21105,'localhost',1798368111377,1798368121988);
CREATE TABLE steps (
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    name TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (run, name)
  );
INSERT INTO "steps" VALUES('853b33ec','cohorts','[{"key":"k-acf60c3915","title":"mean in mean.mjs","impact":0,"reason":"No other code is known to depend on what changed.","derivation":"graph","files":["mean.mjs"]}]');
INSERT INTO "steps" VALUES('853b33ec','check/callers','{"findings":[],"facts":[{"path":"mean.mjs","text":"No test reaches mean in mean.mjs by the code graph, which misses dynamic calls and subprocesses."}]}');
INSERT INTO "steps" VALUES('853b33ec','check/contract','{"contract":[],"facts":[],"notes":[],"evidence":{"axis":"api-contract","state":"not-applicable","note":"no API spec changed"}}');
INSERT INTO "steps" VALUES('853b33ec','check/dependencies','{"dependencies":[],"facts":[]}');
INSERT INTO "steps" VALUES('853b33ec','check/ci','{}');
INSERT INTO "steps" VALUES('853b33ec','check/test-plan','{}');
INSERT INTO "steps" VALUES('853b33ec','check/build','{"evidence":{"axis":"build","state":"not-applicable","note":"no tests on either side"}}');
INSERT INTO "steps" VALUES('853b33ec','check/probes','{}');
INSERT INTO "steps" VALUES('853b33ec','check/visual','{"evidence":{"axis":"visual","state":"not-applicable"},"snapshots":[],"facts":[]}');
INSERT INTO "steps" VALUES('853b33ec','window','200000');
INSERT INTO "steps" VALUES('853b33ec','dismissed','[]');
INSERT INTO "steps" VALUES('853b33ec','pack/all','""');
INSERT INTO "steps" VALUES('853b33ec','task/find/1b+1c/all','{"kind":"answered","answer":{"receipts":[{"at":"F1.1","checked":"each line","quote":"const sum = list.reduce((a, b) => a + b, 0);"}],"findings":[]},"usage":{"requests":1,"inputTokens":1487,"cachedTokens":0,"outputTokens":60}}');
INSERT INTO "steps" VALUES('853b33ec','task/find/1a/all','{"kind":"answered","answer":{"receipts":[{"at":"F1.1","checked":"each line","quote":"const sum = list.reduce((a, b) => a + b, 0);"}],"findings":[{"title":"Wrong result","summary":"The line return sum / list.length; gives a wrong result.","scenario":"Any input that reaches return sum / list.length; comes out wrong.","severity":"critical","axis":"correctness","locations":[{"path":"mean.mjs","snippet":"return sum / list.length;"}]}]},"usage":{"requests":1,"inputTokens":1352,"cachedTokens":0,"outputTokens":139}}');
INSERT INTO "steps" VALUES('853b33ec','task/find/2+4/all','{"kind":"answered","answer":{"receipts":[{"at":"F1.1","checked":"each line","quote":"const sum = list.reduce((a, b) => a + b, 0);"}],"findings":[]},"usage":{"requests":1,"inputTokens":1431,"cachedTokens":0,"outputTokens":60}}');
INSERT INTO "steps" VALUES('853b33ec','task/find/3a+3b+3c+5/all','{"kind":"answered","answer":{"receipts":[{"at":"F1.1","checked":"each line","quote":"const sum = list.reduce((a, b) => a + b, 0);"}],"findings":[]},"usage":{"requests":1,"inputTokens":1553,"cachedTokens":0,"outputTokens":60}}');
INSERT INTO "steps" VALUES('853b33ec','proof-environment','"The command runs in a shell at the root of a fresh checkout: nothing built, no .git, no network but loopback, nothing more can be installed. It is stopped after two minutes (five in a Go, Cargo or Maven project), so give a hang its own `timeout`.\n- Programs: node 20.20, python3, go, cargo, javac, ruby, gcc.\n- No dependencies are installed: use a plain script that needs only the repository''s code and the standard library (such as `ruby -Ilib repro.rb`)."');
INSERT INTO "steps" VALUES('853b33ec','task/verify/first/64498c','{"kind":"answered","answer":{"rulings":[{"id":"f-bb4929ae","ruling":"confirmed","trace":"Followed it through the code.","fix":{"path":"mean.mjs","snippet":"return sum / list.length;","replacement":"  return list.length === 0 ? 0 : sum / list.length;"},"reproduction":{"files":[{"path":"repro.mjs","content":"import { mean } from \"./mean.mjs\";\nif (Number.isNaN(mean([]))) { console.log(\"got NaN\"); process.exit(1); }\n"}],"command":"node repro.mjs","symptom":"got NaN"}}]},"usage":{"requests":1,"inputTokens":2079,"cachedTokens":0,"outputTokens":153}}');
INSERT INTO "steps" VALUES('853b33ec','trial/373b7406da8ca97c','{"outcome":"proven","explanation":"It fails after the change and passes before it.","head":{"exitCode":1,"output":"got NaN"},"base":{"exitCode":0,"output":""},"fixed":{"exitCode":0,"output":""}}');
INSERT INTO "steps" VALUES('853b33ec','task/walkthrough','{"kind":"answered","answer":{},"usage":{"requests":1,"inputTokens":1135,"cachedTokens":0,"outputTokens":27}}');
INSERT INTO "steps" VALUES('853b33ec','report/1','true');
CREATE TABLE viewed (series TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (series, path));
CREATE INDEX runs_by_key ON runs (key);
CREATE INDEX runs_by_series ON runs (series);
CREATE INDEX events_by_run ON events (run, sequence);
COMMIT;
