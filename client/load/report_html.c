/* A report for a browser. */
#include "client/load/plot.h"
#include "client/load/report.h"

static const char style[] =
    ":root{color-scheme:light dark;--page:#f5f6f8;--card:#fff;--ink:#1b2230;--soft:#5d6779;"
    "--rule:#e3e6ec;--s0:#2563eb;--s1:#d97706;--s2:#b83280;--good:#15803d;--bad:#c62828}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#11151c;--card:#1a202b;--ink:#e6e9ef;"
    "--soft:#9aa4b5;--rule:#2c3544;--s0:#6ea8fe;--s1:#f5b04c;--s2:#f08bc3;--good:#5fd08a;"
    "--bad:#ff8080}}\n"
    "*{box-sizing:border-box}\n"
    "body{max-width:1180px;margin:auto;padding:28px 20px;background:var(--page);color:var(--ink);"
    "font:15px/1.5 system-ui,sans-serif;font-variant-numeric:tabular-nums}\n"
    "h1{margin:0;font-size:26px}h2{margin:32px 0 4px;font-size:19px}h3{margin:0;font-size:15px}\n"
    "p{margin:4px 0 12px;color:var(--soft);overflow-wrap:anywhere}\n"
    "small{color:var(--soft);font-size:13px;font-weight:400}\n"
    ".note,.card,figure,.sheet{margin:0;padding:12px 16px;background:var(--card);"
    "border:1px solid var(--rule);border-radius:8px}\n"
    ".note{margin:8px 0;color:var(--ink);border-left:5px solid var(--c)}\n"
    ".passed{--c:var(--good)}.inconclusive{--c:var(--s1)}.failed{--c:var(--bad)}\n"
    "#verdict{margin:0;color:var(--ink);font-weight:600}\n"
    "ul{margin:4px 0 0;padding-left:20px;overflow-wrap:anywhere}li::marker{color:var(--c)}\n"
    ".cards,.pairs{display:grid;gap:12px;margin-top:12px;align-items:start}\n"
    ".cards{grid-template-columns:repeat(auto-fit,minmax(160px,1fr));align-items:stretch}\n"
    ".pairs{grid-template-columns:repeat(auto-fit,minmax(min(440px,100%),1fr))}\n"
    ".card b{display:block;font-size:26px;line-height:1.3}\n"
    "figcaption p{display:flex;flex-wrap:wrap;gap:0 14px;margin:0 0 4px;font-size:13px}\n"
    "figcaption b{color:var(--ink)}time{margin-left:auto}\n"
    ".s0{--c:var(--s0)}.s1{--c:var(--s1)}.s2{--c:var(--s2)}\n"
    ".key:before{content:'';display:inline-block;width:12px;height:3px;margin:0 5px 3px 0;"
    "background:var(--c)}\n"
    "svg{display:block;width:100%}text{fill:var(--soft);font-size:11px}path{fill:none}\n"
    ".line{stroke:var(--c);stroke-width:1.8;stroke-linejoin:round;stroke-linecap:round}\n"
    ".grid{stroke:var(--rule)}.ramp{fill:var(--soft);opacity:.1}\n"
    ".limit{stroke:var(--bad);stroke-dasharray:4 4}.cursor{stroke:var(--soft);visibility:hidden}\n"
    ".sheet{overflow-x:auto}table{width:100%;border-collapse:collapse}\n"
    "th,td{padding:4px 8px;text-align:right;white-space:nowrap}tr+tr{border-top:1px solid "
    "var(--rule)}\n"
    "th{font-weight:600}th[scope=row]{font-weight:400}th:first-child,.unit{text-align:left}"
    ".unit{color:var(--soft)}\n";

/* Pointing at one plot shows the values of that moment in all of them. */
static const char script[] =
    "const plots = [...document.querySelectorAll('figure')].map(figure =>\n"
    "  ({figure, svg: figure.querySelector('svg'), rows: JSON.parse(figure.dataset.rows)}));\n"
    "function show(x) {\n"
    "  for (const {figure, rows} of plots) {\n"
    "    const row = x === null ? null : rows.reduce(\n"
    "      (a, b) => Math.abs(b[0] - x) < Math.abs(a[0] - x) ? b : a);\n"
    "    const cursor = figure.querySelector('.cursor');\n"
    "    cursor.style.visibility = row ? 'visible' : '';\n"
    "    cursor.setAttribute('transform', `translate(${row ? row[0] : 0})`);\n"
    "    figure.querySelector('time').textContent = row ? `at ${row[1]} s` : '';\n"
    "    figure.querySelectorAll('b').forEach((b, i) => b.textContent = row ? row[i + 2] : '');\n"
    "  }\n"
    "}\n"
    "for (const {svg} of plots) {\n"
    "  svg.onpointermove = event => show(new DOMPoint(event.clientX, event.clientY)\n"
    "    .matrixTransform(svg.getScreenCTM().inverse()).x);\n"
    "  svg.onpointerleave = () => show(null);\n"
    "}\n";

#define RANKS_OF(timing)                                                                           \
    {                                                                                              \
        {"p50", TIMING_AT(timing, RANK_50)}, {"p99", TIMING_AT(timing, RANK_99)},                  \
    }

static const Plot plots[] = {
    {"Clients", "in rooms", {{"playing", FIGURE_AT(FIGURE_CLIENTS)}}},
    {"Server tick lateness", "ms", RANKS_OF(TIMING_TICK_LATENESS), "one tick",
     1000.0 / HOIST_TICK_RATE},
    {"Round trip", "ms", RANKS_OF(TIMING_ROUND_TRIP)},
    {"Gap between snapshots", "ms", RANKS_OF(TIMING_SNAPSHOT_GAP)},
    {"Traffic",
     "bytes per client-second",
     {{"down", FIGURE_AT(FIGURE_DOWN)}, {"up", FIGURE_AT(FIGURE_UP)}},
     .skips_ramp = true},
    {"Packets",
     "per client-second",
     {{"snapshots", FIGURE_AT(FIGURE_SNAPSHOTS)}, {"inputs", FIGURE_AT(FIGURE_INPUTS)}}},
    {"Corrections", "per 1,000 ticks", {{"corrections", FIGURE_AT(FIGURE_CORRECTIONS)}}},
    {"Failures",
     "each second",
     {{"failed joins", FIGURE_AT(FIGURE_FAILED_JOINS)},
      {"disconnects", FIGURE_AT(FIGURE_DISCONNECTS)},
      {"desyncs", FIGURE_AT(FIGURE_DESYNCS)}}},
    {"Play",
     "% of the bots",
     {{"on a platform", FIGURE_AT(FIGURE_RIDING)}, {"in the air", FIGURE_AT(FIGURE_AIRBORNE)}}},
    {"Generator CPU", "% of each thread", {{"busy", FIGURE_AT(FIGURE_GENERATOR_CPU)}}},
};

static const Plot churn_plots[] = {
    {"Churn",
     "each second",
     {{"leaves", FIGURE_AT(FIGURE_LEAVES)},
      {"joins", FIGURE_AT(FIGURE_REJOINS)},
      {"reconnects", FIGURE_AT(FIGURE_RECONNECTS)}}},
    {"Time to get in",
     "ms, the longest",
     {{"join", TIMING_AT(TIMING_JOIN, RANK_MAX)},
      {"reconnect", TIMING_AT(TIMING_RECONNECT, RANK_MAX)}}},
};

static void put_text(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '<' || *text == '>' || *text == '&' || *text == '"' || *text == '\'') {
            buffer_printf(out, "&#%d;", *text);
        } else {
            buffer_append(out, text, 1);
        }
    }
}

static void put_paragraph(Buffer *out, const char *attributes, const LoadReport *report,
                          ReportForm *describe)
{
    Buffer sentence = {0};
    describe(report, &sentence);
    buffer_printf(out, "<p%s>", attributes);
    put_text(out, buffer_text(&sentence));
    buffer_printf(out, "</p>\n");
    out->failed |= sentence.failed;
    buffer_free(&sentence);
}

static void put_verdict(Buffer *out, const LoadReport *report)
{
    static const char *const classes[] = {[OUTCOME_PASSED] = "passed",
                                          [OUTCOME_INCONCLUSIVE] = "inconclusive",
                                          [OUTCOME_FAILED] = "failed",
                                          [OUTCOME_INTERRUPTED] = "failed"};
    Verdict verdict = verdict_of(report);
    buffer_printf(out, "<div class='note %s'>\n", classes[verdict.outcome]);
    put_paragraph(out, " id=verdict", report, report_describe_verdict);
    buffer_printf(out, "<ul>\n");
    for (size_t i = 0; i < verdict.count; i++) {
        buffer_printf(out, "<li class=%s>", classes[verdict.findings[i].outcome]);
        put_text(out, verdict.findings[i].text);
        buffer_printf(out, "\n");
    }
    buffer_printf(out, "</ul></div>\n");
}

static void put_heading(Buffer *out, const LoadReport *report)
{
    buffer_printf(out, "<h1>Hoist load report</h1>\n");
    put_paragraph(out, "", report, report_describe_load);
    put_verdict(out, report);
    for (size_t i = 0; i < report->problems.count; i++) {
        const Problem *problem = &report->problems.items[i];
        buffer_printf(out, "<p class='note failed'>%zu &times; %s: ", problem->count,
                      problem->kind);
        put_text(out, problem->text);
        buffer_printf(out, "</p>\n");
    }
}

static void put_card(Buffer *out, const char *label, Numeral value, const char *unit)
{
    buffer_printf(out, "<div class=card>%s<b>%s</b><small>%s</small></div>\n", label, value.text,
                  unit);
}

static void put_cards(Buffer *out, const LoadReport *report)
{
    const Figures *figures = &report->figures;
    buffer_printf(out, "<div class=cards>\n");
    put_card(out, "Clients", numeral((double)report->joined, 0), "joined");
    put_card(out, "Ticks on time", figure_numeral(figures, FIGURE_ON_TIME), "% under a tick late");
    put_card(out, "Tick lateness", numeral_short(figures->timings[TIMING_TICK_LATENESS][RANK_99]),
             "ms at p99");
    put_card(out, "Round trip", numeral_short(figures->timings[TIMING_ROUND_TRIP][RANK_50]),
             "ms at p50");
    put_card(out, "Bytes down", figure_numeral(figures, FIGURE_DOWN), "per client-second");
    put_card(out, "Corrections", figure_numeral(figures, FIGURE_CORRECTIONS), "per 1,000 ticks");
    buffer_printf(out, "</div>\n");
}

static void put_plots(Buffer *out, const LoadReport *report)
{
    buffer_printf(out, "<h2>Over time</h2>\n<p>The shaded part is the ramp-up. Point at a plot to "
                       "read its values.</p>\n<div class=pairs>\n");
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        plot_draw(&plots[i], report, out);
    }
    for (size_t i = 0; report->plan.churn > 0 && i < COUNT_OF(churn_plots); i++) {
        plot_draw(&churn_plots[i], report, out);
    }
    buffer_printf(out, "</div>\n");
}

static void put_percentiles(Buffer *out, const Figures *figures)
{
    buffer_printf(out, "<h2>Percentiles</h2>\n<p>Each is rounded up. A stall counts for all that "
                       "came due in it.</p>\n"
                       "<div class=sheet><table>\n<tr><th>Milliseconds");
    for (size_t rank = 0; rank < RANKS; rank++) {
        buffer_printf(out, "<th>%s", rank_names[rank]);
    }
    for (size_t i = 0; i < TIMINGS; i++) {
        buffer_printf(out, "\n<tr><th scope=row>%s", timing_captions[i].label);
        for (size_t rank = 0; rank < RANKS; rank++) {
            buffer_printf(out, "<td>%s", numeral_short(figures->timings[i][rank]).text);
        }
    }
    buffer_printf(out, "\n</table></div>\n");
}

static void put_totals(Buffer *out, const Figures *figures, Figure first, Figure end)
{
    buffer_printf(out, "<div class=sheet><table>\n");
    for (Figure figure = first; figure < end; figure++) {
        buffer_printf(out, "<tr><th scope=row>%s<td>%s<td class=unit>%s\n",
                      figure_captions[figure].label, figure_numeral(figures, figure).text,
                      figure_captions[figure].unit);
    }
    buffer_printf(out, "</table></div>\n");
}

void report_html(const LoadReport *report, Buffer *out)
{
    buffer_printf(out,
                  "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
                  "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
                  "<title>Hoist load report: %ld clients</title>\n"
                  "<link rel=icon href='data:,'>\n<style>\n%s</style>\n",
                  report->plan.clients, style);
    put_heading(out, report);
    if (report->joined > 0) {
        put_cards(out, report);
        put_plots(out, report);
        put_percentiles(out, &report->figures);
        buffer_printf(out, "<h2>Totals</h2>\n<div class=pairs>\n");
        put_totals(out, &report->figures, FIGURE_FAILED_JOINS, FIGURE_SNAPSHOTS);
        put_totals(out, &report->figures, FIGURE_SNAPSHOTS, FIGURES);
        buffer_printf(out, "</div>\n");
    }
    buffer_printf(out, "<p><small>Hoist %s, seed %ld</small></p>\n<script>\n%s</script>\n</html>\n",
                  HOIST_VERSION, report->plan.seed, script);
}
