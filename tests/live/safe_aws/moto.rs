//! moto, on a loopback port of its own choosing.

use std::fs::{self, File};
use std::process::Child;
use std::time::{Duration, Instant};

use crate::counterpart;
use crate::support::{Run, Sandbox};

pub struct Moto {
    /// The access key that commands sign with: its ID and its secret.
    pub key: (String, String),
    sandbox: Sandbox,
    url: String,
    server: Child,
}

impl Moto {
    pub fn start() -> Self {
        let sandbox = Sandbox::new();
        let log = sandbox.home.join("moto.log");
        let mut server = sandbox
            .command("env")
            .args([counterpart("aws/venv/bin/moto_server")])
            .args(["--host", "127.0.0.1", "--port", "0"])
            .env("MOTO_EC2_LOAD_DEFAULT_AMIS", "false");
        let server = server.0.stdout(std::process::Stdio::null()).stderr(File::create(&log).unwrap()).spawn().unwrap();
        let mut moto = Self { key: ("testing".into(), "testing".into()), sandbox, url: String::new(), server };
        let address = regex::Regex::new(r"(http://127\.0\.0\.1:\d+)\s").unwrap();
        let deadline = Instant::now() + Duration::from_secs(300);
        loop {
            let said = fs::read_to_string(&log).unwrap();
            if let Some(found) = address.captures(&said) {
                moto.url = found[1].to_owned();
                return moto;
            }
            assert!(
                Instant::now() < deadline && moto.server.try_wait().unwrap().is_none(),
                "moto did not start:\n{said}"
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn check_signatures(&self, on: bool) {
        let unchecked_requests = if on { "0" } else { "inf" };
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        agent
            .post(format!("{}/moto-api/reset-auth", self.url))
            .content_type("text/plain")
            .send(unchecked_requests)
            .unwrap();
    }

    /// A command aimed at moto.
    pub fn command(&self, line: &str) -> Run {
        self.sandbox
            .command(line)
            .env("AWS_ENDPOINT_URL", &self.url)
            .env("AWS_ACCESS_KEY_ID", &self.key.0)
            .env("AWS_SECRET_ACCESS_KEY", &self.key.1)
            .env("AWS_DEFAULT_REGION", "us-east-1")
            .env("LANG", "C.UTF-8")
    }

    /// Runs Python source with an installed interpreter.
    pub fn python(&self, interpreter: &str, source: &str) -> Run {
        self.command("env").args([counterpart(interpreter)]).args(["-c", source])
    }
}

impl Drop for Moto {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
