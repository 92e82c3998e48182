//! What git may read, run and write when the kernel can enforce it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{Repo, path_of, records};
use crate::files::expand_home;
use crate::process::Confinement;

/// Libraries, time zones and character sets, wherever a package manager keeps them.
const SYSTEM: [&str; 16] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/passwd",
    "/etc/gitattributes",
    "/dev/urandom",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];
/// Git, and the copy of it that it starts for submodules and stashes.
const COPIES: [&str; 3] = ["bin/git", "libexec/git-core/git", "lib/git-core/git"];

impl Repo {
    /// `None` when policy or the kernel rules it out, or git is a script that needs other programs.
    pub(super) fn confinement(&self, writable: Option<&Path>) -> Option<Confinement> {
        static LOADER: OnceLock<Option<PathBuf>> = OnceLock::new();
        let usable = || Confinement::available().then(|| loader(&self.git.program)).flatten();
        let loader = self.confined.then(|| LOADER.get_or_init(usable).clone()).flatten()?;

        let mut read: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
        read.extend(["lib", "share", "etc/gitattributes"].map(|name| self.git.prefix.join(name)));
        read.extend([self.root(), self.common_dir(), self.git_dir()].map(Path::to_owned));
        read.extend(self.layout.alternates.iter().chain(&self.files.readable).chain(self.git.config_files()).cloned());
        let submodules = self.submodules.get();
        read.extend(submodules.into_iter().flat_map(|submodules| submodules.folders.clone()));
        for config in submodules.into_iter().flat_map(|submodules| &submodules.configs).chain([&self.config]) {
            for setting in config.settings() {
                read.push(setting.file.clone());
                // An included file with no setting in it is still opened.
                if !setting.local && setting.key.starts_with("include") {
                    read.extend(expand_home(&setting.value).map(|path| setting.file.with_file_name(path)));
                }
            }
        }
        read.sort();
        read.dedup();

        let mut execute = vec![self.git.program.clone(), loader];
        execute.extend(COPIES.map(|name| self.git.prefix.join(name)));
        let write = [Path::new("/dev/null")].into_iter().chain(writable).map(Path::to_owned).collect();
        Some(Confinement { read, execute, write })
    }
}

/// The dynamic loader that an ELF program names just after its headers.
fn loader(program: &Path) -> Option<PathBuf> {
    let mut start = [0; 4096];
    File::open(program).ok()?.read_exact(&mut start).ok().filter(|()| start.starts_with(b"\x7fELF"))?;
    let named = records(&start).find(|text| text.starts_with(b"/") && text.windows(4).any(|part| part == b"/ld-"));
    named.map(|text| path_of(text).to_owned())
}
