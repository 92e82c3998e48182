//! What counts as a secret, and what must not.

mod fragments;
mod known_values;
mod manifests;
mod rates;

use curbs::output::{redact, secret_kind};

use crate::support::Sandbox;

/// Letters and digits, made here so that no scanner takes this file for a leak.
fn noise(length: usize) -> String {
    "Zq7Xw2Lk9".chars().cycle().take(length).collect()
}

#[test]
fn each_kind_of_secret_is_replaced_and_its_place_kept() {
    let (short, long) = (noise(10), noise(36));
    for (before, secret, after) in [
        ("use ", format!("ghp_{long}"), " now"),
        ("", format!("github_pat_{long}"), ""),
        ("", format!("glpat-{long}"), ""),
        ("id ", format!("AKIA{}", noise(16).to_uppercase()), "."),
        ("", format!("sk-ant-api03-{long}"), ""),
        ("", format!("xoxb-{long}"), ""),
        ("", format!("AIza{}", noise(35)), ""),
        ("", format!("npm_{long}"), ""),
        ("", format!("eyJ{short}.eyJ{short}.{short}"), ""),
        ("postgres://app:", "p@ss".into(), "@db/shop"),
        ("https://", long.clone(), "@github.com/acme/shop"),
        ("https://blob/log?sv=1&sig=", long.clone(), "&se=2"),
        ("-H 'Authorization: Bearer ", short.clone(), "'"),
        ("AUTHORIZATION: basic ", format!("{long}=="), ""),
        ("export DB_PASSWORD=", "swordfish".into(), " && run"),
        ("API_KEY=\"", "two words".into(), "\""),
        ("aws_secret_access_key = ", format!("{long}/+ab"), ""),
        ("{\"password\": \"", short.clone(), "\"}"),
        (r#"{\"clientSecret\":\""#, short.clone(), r#"\"}"#),
        ("  NPM_TOKEN: ", short.clone(), ""),
        ("password = '", "correct-horse".into(), "'"),
        ("Run `SHOP_TOKEN=", "abc123def456".into(), " shop list`"),
        ("ADMIN_PASSWORD=", "admin123".into(), ""),
        ("client_secret: ", "5b1e7c20-9f3a-4d60-9a7e-2c4f8e1d6b35".into(), ""),
        ("Authorization: Bearer ", "shop-deploy-42".into(), ""),
        ("login --password ", short.clone(), " --user me"),
    ] {
        let text = format!("first\n{before}{secret}{after}\nlast");
        let expected = format!("first\n{before}[redacted]{after}\nlast");
        assert_eq!(redact(&text), expected);
        assert_eq!(redact(&expected), expected);
        assert!(secret_kind(&text).is_some());
    }
}

#[test]
fn code_and_placeholders_are_left_alone() {
    for text in [
        "let token = next_token(input2);",
        "password: String,",
        "\"password\": \"Password\",",
        "token: Sha256Token,",
        "secret = base64url",
        "pub type Token = Uint256",
        "self.password = password1",
        "const TOKEN: &str = \"identifier\";",
        "max_token = 1000000",
        "GH_TOKEN=${{ secrets.GITHUB_TOKEN }}",
        "GH_TOKEN: ***",
        "SECRET_KEY=os.environ[\"SECRET_KEY\"],",
        "if TOKEN==other:",
        "\"js-tokens\": \"^4.0.0\",",
        "\"jsonwebtoken\": \"9.0.0-beta1\",",
        "https://user:${PASSWORD}@host/",
        "ssh://git@github.com:22/acme/shop",
        "http://localhost:8080/users/@me",
        "authorization: AuthorizationHeader,",
        "task-sk-some-long-branch-name-here",
        "arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-a1B2c3",
        "pass --token followed by the value",
        "assert text.startswith('-----BEGIN PRIVATE KEY-----')\nreturn\nvalue",
    ] {
        assert_eq!(redact(text), text);
    }
}

#[test]
fn a_private_key_goes_whatever_stands_before_its_lines() {
    let (begin, end, body) =
        (["-----BEGIN RSA", "PRIVATE KEY-----"].join(" "), "-----END RSA PRIVATE KEY-----", noise(64));
    for prefix in ["", "+", "2026-01-02T03:04:05.0000000Z ", "  12 | "] {
        let lines = |lines: [&str; 7]| lines.map(|line| format!("{prefix}{line}\n")).concat();
        let key = lines([&begin, "Proc-Type: 4,ENCRYPTED", "", &body, "Zq7Xw2==", end, &body]);
        assert_eq!(redact(&key), lines([&begin, "Proc-Type: 4,ENCRYPTED", "", "[redacted]", "[redacted]", end, &body]));
    }
    assert_eq!(redact(&format!(r#""{begin}\n{body}\n{end}\n""#)), format!(r#""{begin}[redacted]{end}\n""#));
}

#[test]
fn the_users_patterns_and_secret_variables_count_too() {
    let sandbox = Sandbox::new();
    sandbox.policy(
        r#"
        secrets.patterns = [{ name = "ticket", keywords = ["acme-"], regex = 'acme-(\d{4})' }]
        recipes.say = { description = "", run = ["sh", "-c", "echo acme-1234 $DEPLOY_TOKEN"] }
        "#,
    );
    sandbox.command("curbs run say").env("DEPLOY_TOKEN", noise(20)).run().has("\nacme-[redacted] [redacted]\n");
}

#[test]
fn a_very_long_password_in_a_url_is_redacted() {
    let url = format!("https://me:{}@host/", "x7".repeat(3000));
    assert_eq!(curbs::output::redact(&url), "https://me:[redacted]@host/");
}

#[test]
fn the_users_patterns_hold_in_every_command_and_under_a_broken_policy() {
    let sandbox = Sandbox::new();
    let pattern = "[[secrets.patterns]]\nname = 'x'\nkeywords = ['acme_']\nregex = 'acme_([a-z0-9]{8})'\n";
    sandbox.policy(pattern);
    sandbox.write(sandbox.home.join(".claude/settings.json"), "{\n  \"env\": { \"DEPLOY\": \"acme_0123abcd\" }\n}\n");
    for line in ["curbs init --agent claude --yes", "curbs uninstall --dry-run"] {
        sandbox.run(line).expect(0).has("acme_[redacted]").lacks("0123abcd");
    }
    for broken in [format!("orgz = []\n{pattern}"), format!("{pattern}[oops\n")] {
        sandbox.policy(&broken);
        sandbox.run("curbs acme_0123abcd").expect(2).has("acme_[redacted]");
    }
}

/// Characters that look random, and are the same on every run.
#[derive(Default)]
struct Noise(u64);

impl Noise {
    fn alphanumeric(&mut self, length: usize) -> String {
        self.of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", length)
    }

    fn of(&mut self, alphabet: &str, length: usize) -> String {
        let mut next = || {
            self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            char::from(alphabet.as_bytes()[(self.0 >> 33) as usize % alphabet.len()])
        };
        (0..length).map(|_| next()).collect()
    }
}
