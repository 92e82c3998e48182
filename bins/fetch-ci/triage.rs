//! Sorts a run's jobs into those to blame and those that were only cancelled, and picks the logs to read.

use std::cmp::Reverse;

use crate::model::{Annotation, Job, Kind, State, Trigger};

/// What GitHub and the runners say when a job did not fail by its own script.
const PHRASES: [(Kind, &str); 12] = [
    (Kind::Timeout, "exceeded the maximum execution time"),
    (Kind::Timeout, "has timed out after"),
    (Kind::Timeout, "execution took longer than"),
    (Kind::LostRunner, "runner has received a shutdown signal"),
    (Kind::LostRunner, "lost communication with the server"),
    (Kind::LostRunner, "Job failed (system failure)"),
    (Kind::Infrastructure, "was not acquired by"),
    (Kind::Infrastructure, "The job was not started because"),
    (Kind::Superseded, "higher priority waiting request"),
    (Kind::BadWorkflow, "Invalid workflow file"),
    (Kind::BadWorkflow, "The template is not valid"),
    (Kind::BadWorkflow, "Unable to resolve action"),
];

/// The kind of failure that one of the CI system's own messages tells of, and that message.
pub fn stated_cause<'a>(messages: impl IntoIterator<Item = &'a str>) -> Option<(Kind, String)> {
    messages.into_iter().find_map(|message| {
        let (kind, _) = PHRASES.iter().find(|(_, phrase)| message.contains(phrase))?;
        Some((*kind, message.to_owned()))
    })
}

pub fn tells_of_fail_fast(annotations: &[Annotation]) -> bool {
    annotations.iter().any(|annotation| annotation.message.contains("was canceled because"))
}

/// Whether an annotation says only what the verdict already does.
pub fn is_boilerplate(annotation: &Annotation) -> bool {
    ["Process completed with exit code", "The operation was canceled"]
        .iter()
        .any(|start| annotation.message.starts_with(start))
}

/// Jobs of one family that ended the same way, in the same step.
pub struct Group<'a> {
    pub jobs: Vec<&'a Job>,
}

/// The jobs that went wrong: failed groups first, the earliest first, since it is the likeliest cause.
pub fn groups(jobs: &[Job]) -> Vec<Group<'_>> {
    fn key(job: &Job) -> (State, &str, Option<&str>) {
        (job.state, job.family(), job.step.as_ref().map(|step| step.name.as_str()))
    }
    let went_wrong = |job: &&Job| matches!(job.state, State::Failed | State::Cancelled) && !job.allowed_to_fail;
    let mut jobs: Vec<_> =
        jobs.iter().filter(went_wrong).filter(|job| job.trigger != Some(Trigger::Followed)).collect();
    // Among cancelled jobs, one that timed out has run the longest.
    jobs.sort_by_key(|job| match job.state {
        State::Failed => (false, Reverse(None), job.finished),
        _ => (true, Reverse(job.duration()), None),
    });
    let mut groups: Vec<Group<'_>> = Vec::new();
    for job in jobs {
        match groups.iter_mut().find(|group| key(group.jobs[0]) == key(job)) {
            Some(group) => group.jobs.push(job),
            None => groups.push(Group { jobs: vec![job] }),
        }
    }
    groups
}

/// How many jobs of each group to read, out of `limit` in all. Every group gets one before any gets two.
pub fn shares(sizes: &[usize], limit: usize) -> Vec<usize> {
    let (mut shares, mut left) = (vec![0; sizes.len()], limit);
    for _ in 0..limit {
        for (share, size) in shares.iter_mut().zip(sizes) {
            if left > 0 && *share < *size {
                (*share, left) = (*share + 1, left - 1);
            }
        }
    }
    shares
}

/// `count` jobs from all over a group, since neighbours in a matrix tend to be alike; then the others.
pub fn sample<'a>(jobs: &[&'a Job], count: usize) -> (Vec<&'a Job>, Vec<&'a Job>) {
    let picked: Vec<_> = (0..count).map(|nth| jobs[nth * (jobs.len() - 1) / (count - 1).max(1)].id).collect();
    jobs.iter().partition(|job| picked.contains(&job.id))
}

/// A job's errors without what differs between the cells of a matrix: their values, folders and numbers.
pub fn signature(job: &Job, errors: &[String]) -> Vec<String> {
    let values: Vec<_> = job.words().collect();
    let without_variables = |error: &String| {
        let error = error.to_lowercase();
        let names = error.split_whitespace().filter_map(|word| word.rsplit(['/', '\\']).next());
        let words = names.flat_map(|name| name.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let is_stable = |word: &&str| {
            let is_number = word.starts_with(|c: char| c.is_ascii_digit()) || crate::model::is_commit_id(word);
            !word.is_empty() && !is_number && !values.iter().any(|value| value == word)
        };
        words.filter(is_stable).collect::<Vec<_>>().join(" ")
    };
    let mut signature: Vec<_> = errors.iter().map(without_variables).collect();
    signature.sort();
    signature.dedup();
    signature
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matrix_values_and_times_do_not_make_another_cause_but_a_test_name_does() {
        let of = |name: &str, error: &str| signature(&Job { name: name.into(), ..Job::default() }, &[error.into()]);
        let linux = of("test (linux, 3.12)", "FAILED /home/a/cart.py::test_1 on linux 3.12 in 0.31s");
        assert_eq!(linux, of("test (windows, 3.9)", r"FAILED D:\a\cart.py::test_1 on Windows 3.9 in 2s"));
        assert_ne!(linux, of("test (linux, 3.9)", "FAILED /home/a/cart.py::test_2 on linux 3.9 in 0.31s"));
    }

    #[test]
    fn a_large_group_does_not_crowd_out_a_small_one() {
        assert_eq!(shares(&[250, 1, 3], 8), [4, 1, 3]);
    }
}
