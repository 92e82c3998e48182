//! Tells the files that a test run writes from those that someone edits while it runs.

use std::path::Path;

const OUTPUT_FOLDERS: &str = "build coverage dist htmlcov target test-results playwright-report .tox";
const OUTPUT_EXTENSIONS: &str =
    "log out lcov info prof profraw pyc o class tmp pid db sqlite sqlite3 tap trx xml tsbuildinfo";
/// Words in the names of reports, whatever their extension.
const OUTPUT_WORDS: [&str; 5] = ["junit", "report", "result", "cover", "output"];
const SOURCE_EXTENSIONS: &str = "rs py pyi pyx go js cjs mjs jsx ts cts mts tsx vue svelte astro java kt kts groovy \
    scala clj gradle c h cc cpp cxx hpp hh m mm cs fs vb csproj swift rb php pl pm lua r jl dart ex exs erl hs ml elm \
    zig nim sol sh bash zsh ps1 bats sql proto graphql tf css scss toml yaml yml ini cfg mk cmake feature";

/// Whether an untracked file that changed during a run is likely to be the run's own. A new file is,
/// unless it is source code. One that was there before is only if it has the name of an output.
pub(super) fn is_product(path: &Path, is_new: bool) -> bool {
    let is_among = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let mut folders = path.parent().into_iter().flatten();
    if folders.any(|folder| is_among(OUTPUT_FOLDERS, &folder.to_string_lossy())) {
        return true;
    }
    let is_named_as_output =
        is_among(OUTPUT_EXTENSIONS, extension) || OUTPUT_WORDS.iter().any(|word| name.contains(word));
    !is_among(SOURCE_EXTENSIONS, extension) && (is_new || is_named_as_output)
}
