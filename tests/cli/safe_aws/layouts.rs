//! Runs the table of `layouts.toml`. The live tier runs this same file on the AWS CLI.

use std::collections::BTreeMap;

use aws_smithy_types::base64;
use regex::Regex;
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, SHA256, digest};
use ring::signature::{ECDSA_P256_SHA256_FIXED, ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, UnparsedPublicKey};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Reply, Request, Sandbox, Server};

const NEVER: &str = "2100-01-01T00:00:00Z";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Layout {
    config: String,
    credentials: String,
    profile: Option<String>,
    variables: BTreeMap<String, String>,
    files: BTreeMap<String, String>,
    /// When the keys of a session from `aws login` end.
    login_ends: Option<String>,
    signer: String,
}

/// Checks that `program` signs as the table says with every layout.
pub fn check(program: &str) {
    let mut file: BTreeMap<String, BTreeMap<String, Layout>> = toml::from_str(include_str!("layouts.toml")).unwrap();
    let mut wrong = Vec::new();
    for (name, layout) in file.remove("layouts").unwrap() {
        let (sandbox, server) = (Sandbox::new(), Server::start(answer));
        write_files(&sandbox, &layout);
        let mut run = sandbox.command("env").args([program, "sts", "get-caller-identity"]).dir(&sandbox.home);
        run = run.args(layout.profile.iter().flat_map(|profile| ["--profile", profile]));
        run = run.env("AWS_ENDPOINT_URL", &server.url).env("HTTPS_PROXY", &server.url);
        run = run.env("AWS_EC2_METADATA_DISABLED", "true").env("AWS_MAX_ATTEMPTS", "1");
        if !layout.variables.contains_key("AWS_DEFAULT_REGION") {
            run = run.env("AWS_DEFAULT_REGION", "eu-west-1");
        }
        // An empty region stands for none at all.
        for (name, value) in layout.variables.iter().filter(|(name, _)| *name != "AWS_DEFAULT_REGION") {
            run = run.env(name, value.replace("URL", &server.url));
        }
        let outcome = run.run();
        let calls = server.requests().into_iter().filter(|request| request.text().contains("GetCallerIdentity"));
        let signers: String = calls.map(|request| signer(&request)).collect();
        if signers != layout.signer {
            wrong.push(format!("{name}: signed by {signers:?}, not {:?}\n{}", layout.signer, outcome.stderr));
        }
        if layout.signer.starts_with("renewed") {
            let saved: Value = serde_json::from_str(&sandbox.read(login_file())).unwrap();
            assert_eq!([&saved["refreshToken"], &saved["accessToken"]["accessKeyId"]], ["second", "renewed"]);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn write_files(sandbox: &Sandbox, layout: &Layout) {
    let replacements = [
        (r"KEYS\((\w+)\)", "aws_access_key_id = $1\naws_secret_access_key = s"),
        (
            r"PROCESS\((\w+)\)",
            r#"credential_process = echo '{"Version":1,"AccessKeyId":"$1","SecretAccessKey":"s","SessionToken":null}'"#,
        ),
        ("ROLE", "role_arn = arn:aws:iam::123456789012:role/r"),
        (
            "SSO",
            "sso_session = My Org\nsso_account_id = 123456789012\nsso_role_name = Reader\n\
             [sso-session 'My Org']\nsso_start_url = https://example.invalid/start\nsso_region = eu-west-1",
        ),
    ];
    let expand = |text: &str| {
        let replace =
            |text: String, (from, to): &(&str, &str)| Regex::new(from).unwrap().replace_all(&text, *to).into_owned();
        replacements.iter().fold(text.to_owned(), replace)
    };
    sandbox.write("../.aws/config", expand(&layout.config));
    sandbox.write("../.aws/credentials", expand(&layout.credentials));
    for (path, text) in &layout.files {
        sandbox.write(format!("../{path}"), expand(text));
    }
    let token = json!({ "accessToken": "t", "expiresAt": NEVER });
    let name = hex::encode(digest(&SHA1_FOR_LEGACY_USE_ONLY, b"My Org"));
    sandbox.write(format!("../.aws/sso/cache/{name}.json"), token.to_string());
    if let Some(end) = &layout.login_ends {
        let keys = json!({ "accessKeyId": "login", "secretAccessKey": "s", "sessionToken": "t", "accountId": "123456789012", "expiresAt": end });
        let token = json!({ "accessToken": keys, "refreshToken": "first", "clientId": "client", "dpopKey": new_key() });
        sandbox.write(login_file(), token.to_string());
    }
}

fn login_file() -> String {
    format!("../.aws/login/cache/{}.json", hex::encode(digest(&SHA256, b"me")))
}

/// A P-256 key in the SEC 1 form that `aws login` saves.
fn new_key() -> String {
    let pkcs8 =
        EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &ring::rand::SystemRandom::new()).unwrap();
    let (private, public) = (&pkcs8.as_ref()[36..68], pkcs8.as_ref().last_chunk::<65>().unwrap());
    let (start, curve) =
        (hex::decode("30770201010420").unwrap(), hex::decode("a00a06082a8648ce3d030107a144034200").unwrap());
    let der = base64::encode([&start, private, &curve, public].concat());
    format!("-----BEGIN EC {0}-----\n{der}\n-----END EC {0}-----\n", "PRIVATE KEY")
}

fn signer(request: &Request) -> String {
    let header = request.header("authorization").unwrap_or_default();
    let scope: Vec<_> = header.split("Credential=").last().unwrap().split('/').collect();
    let token = if request.header("x-amz-security-token").is_some() { "+token" } else { "" };
    let region = scope.get(2).filter(|region| **region != "eu-west-1").map(|region| format!("@{region}"));
    format!("{}{token}{}", scope[0], region.unwrap_or_default())
}

fn answer(request: &Request) -> Reply {
    let keys = |id: &str| json!({ "accessKeyId": id, "secretAccessKey": "s", "sessionToken": "t", "expiration": 4_102_444_800_000_u64 });
    // A request that came by way of the proxy has a whole URL here, and so gets no keys.
    match request.path() {
        "/keys" => Reply::json(
            200,
            &json!({ "AccessKeyId": "task", "SecretAccessKey": "s", "Token": "t", "Expiration": NEVER }),
        ),
        "/federation/credentials" => Reply::json(200, &json!({ "roleCredentials": keys("sso") })),
        "/v1/token" if is_proven(request) => {
            Reply::json(200, &json!({ "accessToken": keys("renewed"), "expiresIn": 900, "refreshToken": "second" }))
        }
        _ => {
            let form = request.text();
            let Some(action) = form.split('&').find_map(|pair| pair.strip_prefix("Action=")) else {
                return Reply::new(403, "");
            };
            let id = if action == "AssumeRole" {
                format!("role-by-{}", signer(request).replace("+token", ""))
            } else {
                "web".into()
            };
            let keys = format!(
                "<AccessKeyId>{id}</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>"
            );
            let user = "<Arn>arn:aws:sts::123456789012:assumed-role/r/s</Arn><AssumedRoleId>r</AssumedRoleId>";
            let result = format!(
                "<Credentials>{keys}<Expiration>{NEVER}</Expiration></Credentials><AssumedRoleUser>{user}</AssumedRoleUser>"
            );
            Reply::new(200, format!("<{action}Response><{action}Result>{result}</{action}Result></{action}Response>"))
        }
    }
}

/// Checks the proof of RFC 9449: signed by the key that it names, for this request.
fn is_proven(request: &Request) -> bool {
    let bytes = |text: &str| {
        let padding = "=".repeat((4 - text.len() % 4) % 4);
        base64::decode(text.replace('-', "+").replace('_', "/") + &padding).unwrap()
    };
    let (message, signature) = request.header("dpop").unwrap().rsplit_once('.').unwrap();
    let parts: Vec<Value> = message.split('.').map(|part| serde_json::from_slice(&bytes(part)).unwrap()).collect();
    let coordinate = |name: &str| bytes(parts[0]["jwk"][name].as_str().unwrap());
    let key = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, [vec![4], coordinate("x"), coordinate("y")].concat());
    let body: Value = serde_json::from_slice(&request.body).unwrap();
    key.verify(message.as_bytes(), &bytes(signature)).is_ok()
        && parts[0]["typ"] == "dpop+jwt"
        && parts[1]["htm"] == "POST"
        && parts[1]["htu"] == format!("http://{}/v1/token", request.header("host").unwrap())
        && body == json!({ "clientId": "client", "refreshToken": "first", "grantType": "refresh_token" })
}
