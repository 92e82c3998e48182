//! The session that `aws login` keeps. Its keys last 15 minutes, so most calls first renew them.

use anyhow::{Context, Result, bail};
use aws_credential_types::Credentials;
use aws_smithy_types::base64;
use curbs::files;
use jiff::Timestamp;
use ring::digest::{SHA256, digest};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Value, json};

use crate::client::catalogue::{Operation, Service};
use crate::client::protocol::{self, Request};
use crate::client::{Client, profiles};

/// The AWS CLI renews the keys this long before they end.
const RENEW_SECONDS: i64 = 300;
const LARGEST_CACHE_FILE: u64 = 1 << 20;

impl Client {
    pub(super) fn fetch_by_login(&self, session: &str) -> Result<Credentials> {
        let dir = profiles::location("AWS_LOGIN_CACHE_DIRECTORY", "~/.aws/login/cache")?;
        let path = dir.join(format!("{}.json", hex::encode(digest(&SHA256, session.as_bytes()))));
        // A refresh token works once, so calls that run side by side take turns.
        let _lock = files::lock(&dir).context("there is no login session")?;
        let text = files::read_text(&path, LARGEST_CACHE_FILE)?.context("there is no login session")?;
        let mut token: Value = serde_json::from_str(&text).unwrap_or_default();
        let end = token["accessToken"]["expiresAt"].as_str().and_then(|end| end.parse::<Timestamp>().ok());
        let end = end.with_context(|| format!("{} is not a login session", path.display()))?;
        if end.as_second() - Timestamp::now().as_second() <= RENEW_SECONDS {
            self.renew(&mut token).context("cannot renew the login session")?;
            files::replace(&path, token.to_string().as_bytes())?;
        }
        let part = |name: &str| token["accessToken"][name].as_str().map(str::to_owned);
        let (id, secret) = part("accessKeyId").zip(part("secretAccessKey")).context("the login session has no keys")?;
        Ok(super::assemble(id, secret, part("sessionToken"), part("accountId")))
    }

    fn renew(&self, token: &mut Value) -> Result<()> {
        let record = json!({ "staticContext": { "IsControlPlane": false }, "shapes": {} });
        let operation = Operation::define(Service::load("signin")?, record)?;
        let region = token["signInRegion"].as_str().unwrap_or(self.permit.region());
        let endpoint = self.endpoint_by_rules(&operation, &Value::Null, region)?;
        let address = endpoint.address(&Request { path: "/v1/token".into(), ..Request::default() })?;
        let body = json!({ "clientId": token["clientId"], "grantType": "refresh_token", "refreshToken": token["refreshToken"] });
        let request = http::Request::post(&address)
            .header("content-type", "application/json")
            .header("dpop", proof(token["dpopKey"].as_str().unwrap_or_default(), &address.to_string())?)
            .body(body.to_string().into())?;
        let sent = self.config.runtime.block_on(self.transport()?.send(request, self.config.timeout))?;
        let response = sent.context("no answer came in time")?;
        if let Some(failure) = protocol::read_error(&response) {
            bail!("{failure}");
        }

        let answer: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let text = |part: &Value| part.as_str().map(Value::from).context("the answer has no new session");
        for name in ["accessKeyId", "secretAccessKey", "sessionToken"] {
            token["accessToken"][name] = text(&answer["accessToken"][name])?;
        }
        token["refreshToken"] = text(&answer["refreshToken"])?;
        let end = Timestamp::now().as_second().saturating_add(answer["expiresIn"].as_i64().unwrap_or(0));
        token["accessToken"]["expiresAt"] = Timestamp::from_second(end)?.to_string().into();
        Ok(())
    }
}

/// Proves that we hold the session's private key, as RFC 9449 describes.
fn proof(pem: &str, address: &str) -> Result<String> {
    let random = SystemRandom::new();
    let key = read_key(pem, &random).context("its dpopKey is not a P-256 key")?;
    // A public key is the byte 4 and then its two coordinates.
    let (x, y) = key.public_key().as_ref()[1..].split_at(32);
    let public = json!({ "kty": "EC", "crv": "P-256", "x": url_safe(x), "y": url_safe(y) });
    let header = json!({ "typ": "dpop+jwt", "alg": "ES256", "jwk": public });
    let id: [u8; 16] = ring::rand::generate(&random).ok().context("the system gave no random bytes")?.expose();
    let claims = json!({ "htm": "POST", "htu": address, "iat": Timestamp::now().as_second(), "jti": hex::encode(id) });
    let message = format!("{}.{}", url_safe(header.to_string()), url_safe(claims.to_string()));
    let signature = key.sign(&random, message.as_bytes()).ok().context("cannot sign with its dpopKey")?;
    Ok(format!("{message}.{}", url_safe(signature)))
}

/// ring does not read the SEC 1 form, in which the private key follows a fixed start and the public
/// key comes last. It does check that the two belong together.
fn read_key(pem: &str, random: &SystemRandom) -> Option<EcdsaKeyPair> {
    const BEFORE_PRIVATE_KEY: &[u8] = &[2, 1, 1, 4, 32];
    let parsed = PrivateKeyDer::from_pem_slice(pem.as_bytes()).ok()?;
    let der = parsed.secret_der();
    let start = memchr::memmem::find(der, BEFORE_PRIVATE_KEY)? + BEFORE_PRIVATE_KEY.len();
    let (private, public) = (der.get(start..start + 32)?, der.last_chunk::<65>()?);
    EcdsaKeyPair::from_private_key_and_public_key(&ECDSA_P256_SHA256_FIXED_SIGNING, private, public, random).ok()
}

fn url_safe(bytes: impl AsRef<[u8]>) -> String {
    base64::encode(bytes).trim_end_matches('=').replace('+', "-").replace('/', "_")
}
