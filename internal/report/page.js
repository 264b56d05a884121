"use strict";
// Text from the log reaches the page only as text nodes.
const $ = (id) => document.getElementById(id);
const report = JSON.parse($("report").textContent);
const { calls, stops, timeline } = report;
const number = (n) => n.toLocaleString();
const plural = (n, word) => `${number(n)} ${word}${n === 1 ? "" : "s"}`;
const moment = (t) => new Date(t).toLocaleString("sv"); // 2030-01-31 14:05:09
const sum = (ranks) => ranks.reduce((n, rank) => n + rank.count, 0);

function html(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS($("flow").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function showTotals() {
  const all = calls.allowed + calls.blocked;
  const share = (n) => (n / (all || 1)).toLocaleString(undefined, { style: "percent", maximumFractionDigits: 1 });
  const drift = sum(calls.findings.filter((rank) => rank.gate === "plan"));
  const period = report.records ? `${plural(report.records, "record")} from ${moment(report.from)} to ${moment(report.to)}` : "No records";
  $("period").append(report.selection ? `${period}, selected by ${report.selection}` : period);
  for (const [tone, label, n, note] of [
    ["allow", "Allowed calls", calls.allowed, `${share(calls.allowed)} of ${number(all)}`],
    ["block", "Blocked calls", calls.blocked, `${share(calls.blocked)} of ${number(all)}`],
    ["shadow", "Plan drift", drift, plural(sum(calls.findings) - drift, "other finding")],
    ["", "Approvals", calls.approvals_granted, `${number(calls.approvals_denied)} denied`],
    ["", "Checks passed", stops.checks_passed, `${number(stops.checks_failed)} failed`],
    ["", "Handoffs", stops.handoffs, plural(stops.unverified, "unverified stop")],
  ]) {
    $("totals").append(html("div", `total ${n ? tone : ""}`, label, html("b", "", number(n)), html("small", "", note)));
  }
}

const nodeHeight = 38;

function node(x, y, width, label, tone = "") {
  const room = Math.floor(width / 7.5);
  const shown = label.length > room ? `${label.slice(0, room - 1)}…` : label;
  $("flow").append(svg("g", { class: `node ${tone}` },
    svg("title", {}, label),
    svg("rect", { x, y, width, height: nodeHeight, rx: 8 }),
    svg("text", { x: x + width / 2, y: y + 24 }, shown)));
  return { left: x, right: x + width, top: y, bottom: y + nodeHeight, x: x + width / 2, y: y + nodeHeight / 2 };
}

// An edge runs right or down, and is as thick as its share of the total.
function edge(from, to, count, total, tone = "", note = "") {
  const down = to.top > from.bottom;
  const [x1, y1, x2, y2] = down ? [from.x, from.bottom, from.x, to.top - 8] : [from.right, from.y, to.left - 8, from.y];
  const label = down ? { x: x1 + 9, y: (y1 + y2) / 2 + 6, class: "start" } : { x: (x1 + x2) / 2 + 3, y: y1 - 10 };
  $("flow").append(svg("g", { class: `edge ${count ? tone : "idle"}` },
    svg("line", { x1, y1, x2, y2, "stroke-width": 1 + 3 * Math.sqrt(count / (total || 1)) }),
    svg("path", { d: down ? `M${x2 - 5} ${y2}h10l-5 8z` : `M${x2} ${y2 - 5}v10l8 -5z` }),
    svg("text", label, `${number(count)} ${note}`)));
}

function showCallFlow(width) {
  const blocks = new Map(calls.blocked_by.map((rank) => [rank.gate, rank.count]));
  const builtIn = ["lane", "phase", "capability", "scope", "tier"];
  const gates = builtIn.map((name) => [name, blocks.get(name) ?? 0]);
  const others = calls.blocked_by.filter((rank) => !builtIn.includes(rank.gate));
  if (others.length) gates.push([others.length > 1 ? "others" : others[0].gate, sum(others)]);

  const total = calls.allowed + calls.blocked, size = 84, step = (width - size - 2) / (gates.length + 1);
  const blocked = node(1 + step, 112, step * (gates.length - 1) + size, `Blocked and recorded: ${number(calls.blocked)}`, "block");
  let previous = node(1, 12, size, "Call"), passing = total;
  gates.forEach(([name, count], i) => {
    const gate = node(1 + step * (i + 1), 12, size, name.charAt(0).toUpperCase() + name.slice(1));
    edge(previous, gate, passing, total);
    edge(gate, blocked, count, total, "block");
    [previous, passing] = [gate, passing - count];
  });
  edge(previous, node(width - size - 1, 12, size, "Run", "allow"), passing, total, "allow");
}

function showStopFlow(width, y) {
  const total = stops.sent_back + stops.unverified + stops.handoffs, size = 140, step = (width - size - 2) / 3;
  const stop = node(1, y, size, "Stop or handoff"), verify = node(1 + step, y, size, "Verify");
  const compact = node(1 + 2 * step, y, size, "Compact"), checkpoint = node(1 + 3 * step, y, size, "Checkpoint", "allow");
  edge(stop, verify, total, total);
  edge({ ...verify, x: verify.left + 24 }, node(verify.x - size - 8, y + 100, size, "Sent back", "block"), stops.sent_back, total, "block");
  edge({ ...verify, x: verify.right - 24 }, node(verify.x + 8, y + 100, size, "Left unverified", "shadow"), stops.unverified, total, "shadow");
  edge(verify, compact, stops.handoffs, total, "", "verified");
  edge(compact, checkpoint, stops.handoffs - stops.with_successor, total, "allow", "not compacted");
  edge(compact, node(compact.left, y + 100, width - compact.left - 1, "Checkpoint, with its one successor", "allow"),
    stops.with_successor, total, "allow", "compacted");
}

function showFlow() {
  const width = 1060;
  $("flow").setAttribute("viewBox", `0 0 ${width} 346`);
  showCallFlow(width);
  $("flow").append(svg("line", { class: "grid", x1: 0, x2: width, y1: 177, y2: 177 }));
  showStopFlow(width, 204);
}

function showTimeline() {
  const width = 1060, left = 52, top = 8, height = 150, bars = timeline.allowed.length, seconds = timeline.span_seconds;
  if (!bars) return $("timeline").replaceWith(html("p", "empty", "No calls."));
  const [unit, name] = [[86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]].find(([n]) => seconds >= n);
  $("span").append(`One bar is ${plural(seconds / unit, name)}.`);
  $("timeline").setAttribute("viewBox", `0 0 ${width} ${top + height + 24}`);

  const peak = Math.max(...timeline.allowed.map((n, i) => n + timeline.blocked[i]));
  const power = 10 ** Math.floor(Math.log10(Math.max(1, peak / 4)));
  const tick = [1, 2, 5, 10].find((n) => n * power * 4 >= peak) * power, ceiling = Math.ceil(peak / tick) * tick;
  for (let n = 0; n <= ceiling; n += tick) {
    const y = top + height * (1 - n / ceiling);
    $("timeline").append(svg("line", { class: "grid", x1: left, x2: width, y1: y, y2: y }),
      svg("text", { class: "end", x: left - 8, y: y + 4 }, number(n)));
  }
  const step = (width - left) / Math.max(bars, 24), labelEvery = Math.ceil(150 / step);
  const tall = (n) => n && Math.max(1.5, height * n / ceiling);
  timeline.allowed.forEach((allowed, i) => {
    const blocked = timeline.blocked[i], x = left + i * step, time = moment(Date.parse(timeline.start) + i * seconds * 1000);
    const bar = (tone, n, base) => svg("rect", { class: `bar ${tone}`, x: x + 1, width: step - 2, y: top + height - base - tall(n), height: tall(n) });
    $("timeline").append(svg("g", {}, svg("title", {}, `${time}: ${number(allowed)} allowed, ${number(blocked)} blocked`),
      bar("allow", allowed, tall(blocked)), bar("block", blocked, 0)));
    if (i % labelEvery === 0 && x < width - 100) {
      const label = name === "day" ? time.slice(0, 10) : name === "second" ? time.slice(11) : time.slice(5, 16);
      $("timeline").append(svg("text", { class: "start", x, y: top + height + 18 }, label));
    }
  });
}

function showRanks(id, ranks, tone, outcome, none) {
  if (!ranks.length) $(id).append(html("p", "empty", none));
  for (const rank of ranks) {
    const meter = html("i", "meter");
    meter.style.width = `${Math.max(1, 100 * rank.count / ranks[0].count)}%`;
    const head = html("span", "head", html("strong", "", rank.gate), html("span", "", rank.name ?? ""), html("b", "", number(rank.count)));
    const button = html("button", `rank ${tone}`, head, meter, html("small", "", rank.example ?? ""));
    button.title = rank.example ?? "";
    button.addEventListener("click", () => {
      $("search").value = `${rank.gate} ${rank.name ?? ""}`.trim();
      $("outcome").value = outcome;
      search();
      $("records").scrollIntoView();
    });
    $(id).append(button);
  }
}

const tones = new Map([
  ...["allow", "granted", "passed", "handoff"].map((word) => [word, "allow"]),
  ...["block", "denied", "failed", "sent back"].map((word) => [word, "block"]),
  ...["unverified", "seal"].map((word) => [word, "shadow"]),
]);

function record(row) {
  const aside = row.shadow && !row.gate ? html("small", "shadow", "shadow finding") : html("small", "", [row.gate, row.tier].filter(Boolean).join(" · "));
  const summary = html("summary", "", html("time", "", moment(row.time)),
    html("span", `badge ${tones.get(row.outcome) ?? ""}`, row.outcome), html("code", "", row.subject), aside);
  const facts = Object.entries({
    Reason: row.reason, Rule: row.rule, Shadow: row.shadow?.join("\n"), Effects: row.effects?.join("\n"),
    Approval: row.approval, Session: row.session, Workspace: row.root, Lane: row.lane, Phase: row.phase,
    Record: `${row.seq}, ${row.id}${row.truncated ? " (cut to fit)" : ""}`,
  }).filter(([, value]) => value).flatMap(([name, value]) => [html("dt", "", name), html("dd", "", value)]);
  return html("details", "", summary, html("dl", "", html("dt", "", "In full"), html("dd", "", html("code", "", row.subject)), ...facts));
}

const texts = report.rows.map((row) => Object.values(row).join(" ").toLowerCase());
let matches = [];

function search() {
  const words = $("search").value.toLowerCase().split(/\s+/), outcome = $("outcome").value;
  matches = report.rows.filter((row, i) => words.every((word) => texts[i].includes(word)) &&
    (!outcome || row.outcome === outcome || (outcome === "shadow finding" && row.shadow)));
  $("found").value = plural(matches.length, "record");
  $("rows").replaceChildren();
  showMore();
}

function showMore() {
  const shown = $("rows").childElementCount, page = 100;
  $("rows").append(...matches.slice(shown, shown + page).map(record));
  $("more").hidden = shown + page >= matches.length;
}

function showRecords() {
  $("kept").append(report.rows.length < report.records
    ? `The counts above cover all ${number(report.records)} records. This list holds the latest ${number(report.rows.length)}, with room kept for blocks and findings; for older ones use dhf report --until, or dhf log.`
    : "Newest first. Open a record for its reason and effects.");
  const outcomes = new Set(["allow", "block", "shadow finding", ...report.rows.map((row) => row.outcome)]);
  for (const outcome of outcomes) $("outcome").append(new Option(outcome, outcome));
  $("search").addEventListener("input", search);
  $("outcome").addEventListener("change", search);
  $("more").addEventListener("click", showMore);
  search();
}

showTotals();
showFlow();
showTimeline();
showRanks("rules", report.rules, "block", "block", "Nothing was blocked.");
showRanks("shadow", report.shadow, "shadow", "shadow finding", "No drift, and no other finding.");
showRecords();
