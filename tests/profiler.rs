//! The log's filter, the profiler and its trace.

use crate::support::{Lab, Outcome, Project, assert_mentions, caffeine, read_json, swarm_folder};
use caffeine::profiler::{self, Kind, Profiling};
use serde_json::Value;

#[test]
fn a_guests_scopes_are_counted_within_bounds_however_they_end() {
    // The profiler is the whole process's, so the guest gets a name that no other test has.
    let project = Project::new("jukebox", "");
    let manifest = std::fs::read_to_string(project.path("caffeine.toml")).unwrap();
    let mut lab: Lab = project.write("caffeine.toml", manifest.replace("'main'", "'timed'")).open();
    let count = |name: &str| {
        let mut scopes = profiler::report().into_iter().filter(|it| it.kind == Kind::Guest);
        scopes.find(|it| it.name == format!("lab/timed: {name}")).map_or(0, |it| it.count)
    };
    lab.ask("scope a");
    let _on = Profiling::start();
    lab.ask("scope a; scope a; open left 1; scope a");
    lab.attempt("open trapped 2; panic");
    lab.ask("open deep 100; scope a");
    lab.ask("scope \u{1b}; names 5000");
    let counts = ["a", "left", "trapped", "deep", r"\u{1b}", "n0", "(others)"].map(count);
    assert_eq!(counts, [3, 1, 2, 32, 1, 1, 1024 - 124]);
}

#[test]
fn the_report_and_the_trace_have_ticks_systems_jobs_and_loads() {
    let out = tempfile::tempdir().unwrap();
    let mut run = caffeine();
    run.current_dir(out.path()).arg("run").arg(swarm_folder()).args(["--headless", "--ticks", "30", "--workers", "2"]);
    Outcome::of(run.args(["--data", ".", "--trace", "trace.json", "--report", "report.json"])).succeeded();
    let (trace, report) = (read_json(&out.path().join("trace.json")), read_json(&out.path().join("report.json")));
    let events = Vec::from_iter(trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X"));
    let number = |value: &Value| value.as_f64().unwrap();
    for (kind, name, least) in [
        ("tick", "tick", 30),
        ("system", "movement", 30),
        ("job", "parallel loop", 30),
        ("load", "compiling swarm/main", 1),
    ] {
        let stats = report["profile"].as_array().unwrap().iter().find(|it| it["kind"] == kind && it["name"] == name);
        let stats = stats.unwrap_or_else(|| panic!("no {name} in {}", report["profile"]));
        let own = Vec::from_iter(events.iter().filter(|event| event["cat"] == kind && event["name"] == name));
        assert!(own.len() >= least && stats["count"] == own.len(), "{stats}");
        assert!(
            (own.iter().map(|event| number(&event["dur"])).sum::<f64>() / 1e3 - number(&stats["total_ms"])).abs()
                < 1e-6
        );
        assert!(["min_ms", "mean_ms", "max_ms"].map(|key| number(&stats[key])).is_sorted(), "{stats}");
    }

    // Perfetto drops a slice that overlaps another of its thread without lying inside it.
    let nanos = |value: &Value| (number(value) * 1e3).round() as u64;
    let span = |event: &Value| (nanos(&event["ts"]), nanos(&event["ts"]) + nanos(&event["dur"]));
    for (a, b) in events.iter().flat_map(|a| events.iter().map(move |b| (a, b))).filter(|(a, b)| a["tid"] == b["tid"]) {
        assert!(!(span(a).0 < span(b).0 && span(b).0 < span(a).1 && span(a).1 < span(b).1), "{a} {b}");
    }
}

#[test]
fn the_log_is_filtered_by_category_and_whole_at_the_end() {
    let project = Project::new("jukebox", "");
    let talker = crate::support::Handmade::with_systems("hello", serde_json::json!([{ "name": "talk" }]));
    project.write("main.wasm", &talker).add_mod("hats", &talker, "", "");
    let log = |filter: &str| Outcome::of(&mut project.command(&format!("run --ticks 100 --log {filter}")));
    let heard = |filter| {
        let log = log(filter).succeeded();
        ["[lab/main] hello", "[hats/main] hello", "[engine] playing"].map(|text| log.matches(text).count())
    };
    assert_eq!(
        [heard("info"), heard("warn,hats=trace"), heard("trace,lab/main=off")],
        [[100, 100, 0], [0, 100, 0], [0, 100, 1]]
    );
    for mistaken in ["main=trace", "lab/mian=trace", "lab/mian/ai=trace"] {
        assert_mentions(&log(mistaken).succeeded(), &["is no guest or package; did you mean `lab/main`?"]);
    }
    assert!(!log("lab=info,lab/main/ai=info,hats/main=info,naga=info,assets=info").succeeded().contains("no guest"));
    let refused = log("hats=trce");
    assert_eq!(refused.code, Some(2));
    assert_mentions(&refused.log, &["did you mean `trace`?"]);
}
