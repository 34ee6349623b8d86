//! Throwaway projects for tests. Everything here panics on failure.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A temporary folder, removed when dropped.
#[derive(Debug)]
pub struct Sandbox {
    root: PathBuf,
    _folder: TempDir,
}

impl Sandbox {
    /// A folder that holds these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::with_prefix("toolrail-test-").expect("a temporary folder");
        let sandbox =
            Self { root: dunce::canonicalize(&folder).expect("its real path"), _folder: folder };
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    /// A git repository with these files committed and `node_modules` and `.venv` ignored.
    pub fn repository(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::with(files);
        sandbox.git(&["init", "-q", "--template=", "-b", "main"]);
        sandbox.write(".git/info/exclude", "node_modules\n.venv\n");
        sandbox.commit("chore: start");
        sandbox
    }

    /// The folder's real path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The absolute path of `name`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// Writes a file, with the folders above it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.make_room(name);
        fs::write(&path, bytes).expect("a writable file");
        path
    }

    /// A file's text.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("a text file")
    }

    /// Makes `name` a symbolic link to `target`.
    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        #[cfg(unix)]
        use std::os::unix::fs::symlink;
        #[cfg(windows)]
        use std::os::windows::fs::symlink_dir as symlink;
        symlink(target, self.make_room(name)).expect("a link");
    }

    /// Commits everything.
    pub fn commit(&self, message: &str) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", message]);
    }

    /// Runs git here, without the person's own settings, and returns what it printed.
    pub fn git(&self, args: &[&str]) -> String {
        let output = Command::new("git")
            .args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"])
            .args(args)
            .current_dir(&self.root)
            .env("GIT_CONFIG_GLOBAL", self.path(".git/no-global-config"))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .output()
            .expect("git");
        assert!(
            output.status.success(),
            "git {args:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn make_room(&self, name: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a folder");
        path
    }
}

/// A path below `.tools`, where `npm run setup` puts the real tools that tests use.
pub fn tool(relative: &str) -> PathBuf {
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.tools");
    let path = dunce::canonicalize(tools).unwrap_or_default().join(relative);
    assert!(path.exists(), ".tools/{relative} is missing: run `npm run setup`");
    path
}
