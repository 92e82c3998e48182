//! Holds the mock of GitLab to what GitLab's source declares: its routes, their parameters, and the
//! fields of their entities. Each entry names its file in <https://gitlab.com/gitlab-org/gitlab>, and
//! lists only the part that matters here. To use another field in the mock, look it up there first.

use serde_json::Value;

/// Below a project: the route, its parameters besides paging, and the entity that it answers with.
const ROUTES: [(&str, &str, &str); 18] = [
    // lib/api/projects.rb
    ("", "", "project"),
    // lib/api/ci/pipelines.rb
    ("/pipelines", "ref sha status source order_by sort", "pipeline_basic"),
    ("/pipelines/*", "", "pipeline"),
    ("/pipelines/*/jobs", "include_retried scope", "job"),
    ("/pipelines/*/bridges", "scope", "bridge"),
    ("/pipelines/*/trigger_jobs", "scope", "bridge"),
    ("/pipelines/*/test_report", "", "test_report"),
    // lib/api/ci/jobs.rb
    ("/jobs/*", "", "job"),
    ("/jobs/*/trace", "", ""),
    // lib/api/merge_requests.rb
    ("/merge_requests", "state source_branch scope", "merge_request_basic"),
    ("/merge_requests/*", "", "merge_request"),
    ("/merge_requests/*/pipelines", "", "pipeline_basic"),
    // lib/api/commits.rb
    ("/repository/commits/*", "", "commit"),
    ("/repository/commits/*/merge_requests", "state", "merge_request_basic"),
    // lib/api/commit_statuses.rb
    ("/repository/commits/*/statuses", "pipeline_id", ""),
    // lib/api/branches.rb
    ("/repository/branches/*", "", "branch"),
    // lib/api/repositories.rb
    ("/repository/compare", "from to", ""),
    // lib/api/files.rb
    ("/repository/files/*/raw", "ref", ""),
];

/// An entity, the one that it extends, and its fields. `field:entity` holds another entity.
const ENTITIES: [(&str, &str, &str); 12] = [
    // lib/api/entities/
    ("project", "", "id default_branch"),
    ("pipeline_basic", "", "id project_id sha ref status source created_at updated_at web_url"),
    ("pipeline", "pipeline_basic", "before_sha tag yaml_errors started_at finished_at"),
    (
        "job",
        "",
        "id status stage name allow_failure started_at finished_at failure_reason web_url pipeline:pipeline_basic",
    ),
    ("bridge", "job", "downstream_pipeline:pipeline_basic"),
    (
        "merge_request_basic",
        "",
        "iid state source_branch target_branch source_project_id target_project_id sha web_url has_conflicts",
    ),
    ("merge_request", "merge_request_basic", "head_pipeline:pipeline"),
    ("commit", "", "id parent_ids title"),
    ("branch", "", "name commit:commit"),
    // app/serializers/
    ("test_report", "", "test_suites:test_suite"),
    ("test_suite", "", "name suite_error test_cases:test_case"),
    ("test_case", "", "status name classname system_output stack_trace recent_failures"),
];

/// What is wrong with a request to the mock and its answer.
pub fn faults(target: &str, status: u64, body: &Value) -> Vec<String> {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let parts: Vec<_> = path.trim_start_matches("/api/v4/projects/").split('/').skip(1).collect();
    let fits = |route: &str| {
        let wanted: Vec<_> = route.split('/').skip(1).collect();
        wanted.len() == parts.len() && wanted.iter().zip(&parts).all(|(wanted, part)| *wanted == "*" || wanted == part)
    };
    let Some((_, parameters, entity)) = ROUTES.iter().find(|(route, ..)| fits(route)) else {
        return vec![format!("no route {path}")];
    };
    let is_known = |name: &&str| parameters.split(' ').chain(["", "page", "per_page"]).any(|known| known == *name);
    let names = query.split('&').filter_map(|pair| pair.split('=').next());
    let mut faults: Vec<_> = names.filter(|name| !is_known(name)).map(|name| format!("no parameter {name}")).collect();
    if status == 200 && !entity.is_empty() {
        check_entity(entity, body, &mut faults);
    }
    faults
}

fn check_entity(entity: &str, value: &Value, faults: &mut Vec<String>) {
    value.as_array().into_iter().flatten().for_each(|item| check_entity(entity, item, faults));
    for (name, inner) in value.as_object().into_iter().flatten() {
        match field(entity, name) {
            None => faults.push(format!("{entity} has no {name}")),
            Some("") => {}
            Some(inner_entity) => check_entity(inner_entity, inner, faults),
        }
    }
}

/// The entity that a field holds, or nothing for a plain value.
fn field(entity: &str, name: &str) -> Option<&'static str> {
    let (_, parent, fields) = ENTITIES.iter().find(|(known, ..)| *known == entity)?;
    let mut fields = fields.split(' ').map(|field| field.split_once(':').unwrap_or((field, "")));
    fields.find(|(known, _)| *known == name).map(|(_, inner)| inner).or_else(|| field(parent, name))
}

#[test]
fn the_check_catches_wrong_requests_and_bodies() {
    let faults = |rest: &str, body| faults(&format!("/api/v4/projects/1{rest}"), 200, &body);
    assert_eq!(faults("/runs", Value::Null), ["no route /api/v4/projects/1/runs"]);
    assert_eq!(faults("/pipelines?branch=main", Value::Null), ["no parameter branch"]);
    let listed = serde_json::json!([{ "head_pipeline": null }]);
    assert_eq!(faults("/merge_requests", listed), ["merge_request_basic has no head_pipeline"]);
}
