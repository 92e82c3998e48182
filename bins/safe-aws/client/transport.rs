//! Signs and sends one HTTP request.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use aws_credential_types::Credentials;
use aws_sigv4::http_request::{
    PayloadChecksumKind, PercentEncodingMode, SignableBody, SignableRequest, SigningSettings, UriPathNormalizationMode,
};
use aws_sigv4::sign::v4;
use aws_smithy_http_client::Connector;
use aws_smithy_http_client::proxy::ProxyConfig;
use aws_smithy_http_client::tls::rustls_provider::CryptoMode;
use aws_smithy_http_client::tls::{self, TlsContext, TrustStore};
use aws_smithy_runtime_api::client::http::{
    HttpConnector, HttpConnectorFuture, HttpConnectorSettings, SharedHttpClient, SharedHttpConnector, http_client_fn,
};
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use aws_smithy_types::body::SdkBody;
use aws_smithy_types::byte_stream::ByteStream;
use curbs::Error;
use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use super::config::Config;
use super::endpoint::Endpoint;
use super::protocol::{Request, Response};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const LARGEST_RESPONSE: usize = 256 << 20;

/// Whether the environment's proxy applies.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    Usual,
    /// For the container's or the instance's own address, whose answer holds keys in plain text.
    Direct,
}

#[derive(Clone, Debug)]
pub struct Transport {
    route: Route,
    trust: TlsContext,
    settings: HttpConnectorSettings,
    /// Each is built on first use: reading the system's roots takes longer than a call.
    plain: Arc<OnceLock<Connector>>,
    secure: Arc<OnceLock<Connector>>,
}

impl Transport {
    pub fn new(config: &Config) -> Result<Self> {
        let roots = match config.setting("AWS_CA_BUNDLE", "ca_bundle") {
            Some(path) => read_bundle(&path).with_context(|| format!("cannot use the CA bundle {path}"))?,
            None => TrustStore::default(),
        };
        let settings = HttpConnectorSettings::builder().connect_timeout(CONNECT_TIMEOUT).build();
        Ok(Self::with(TlsContext::builder().with_trust_store(roots).build()?, settings, Route::Usual))
    }

    fn with(trust: TlsContext, settings: HttpConnectorSettings, route: Route) -> Self {
        Self { route, trust, settings, plain: Arc::default(), secure: Arc::default() }
    }

    /// The same roots, for aws-config's own requests.
    pub fn for_credentials(&self, route: Route) -> SharedHttpClient {
        let trust = self.trust.clone();
        http_client_fn(move |settings, _| SharedHttpConnector::new(Self::with(trust.clone(), settings.clone(), route)))
    }

    /// Gives `None` if the response is not whole within `timeout`.
    pub async fn send(&self, request: http::Request<SdkBody>, timeout: Duration) -> Result<Option<Response>> {
        let exchange = async {
            let response = self.call(request.try_into()?).await?;
            let headers = response.headers().iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
            let mut whole = Response { status: response.status().as_u16(), headers, body: Vec::new() };
            let mut body = ByteStream::new(response.into_body());
            while let Some(chunk) = body.try_next().await? {
                whole.body.extend_from_slice(&chunk);
                ensure!(
                    whole.body.len() <= LARGEST_RESPONSE,
                    Error::no_answer(format!("the response is over {} MiB", LARGEST_RESPONSE >> 20))
                        .hint("ask for less with a filter or --page-size")
                );
            }
            Ok(whole)
        };
        tokio::time::timeout(timeout, exchange).await.ok().transpose()
    }
}

impl HttpConnector for Transport {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        curbs::debug::request(|| describe(&request));
        let proxy = || match self.route {
            Route::Usual => ProxyConfig::from_env(),
            Route::Direct => ProxyConfig::disabled(),
        };
        let builder = || Connector::builder().connector_settings(self.settings.clone()).proxy_config(proxy());
        let connector = if request.uri().starts_with("http:") {
            self.plain.get_or_init(|| builder().build_http())
        } else {
            let ring = tls::Provider::Rustls(CryptoMode::Ring);
            self.secure.get_or_init(|| builder().tls_provider(ring).tls_context(self.trust.clone()).build())
        };
        connector.call(request)
    }
}

/// The method, the address without its query, and the operation where the address does not name it.
fn describe(request: &HttpRequest) -> String {
    let address = request.uri().split('?').next().unwrap_or_default();
    let form = request.body().bytes().and_then(|body| str::from_utf8(body).ok()).unwrap_or_default();
    let action = form.split('&').find_map(|pair| pair.strip_prefix("Action="));
    match request.headers().get("x-amz-target").or(action) {
        Some(operation) => format!("{} {address} ({operation})", request.method()),
        None => format!("{} {address}", request.method()),
    }
}

/// The bundle replaces the system's roots. It is read here first because the connector panics on a bad one.
fn read_bundle(path: &str) -> Result<TrustStore> {
    let (pem, mut roots) = (std::fs::read(path)?, RootCertStore::empty());
    for certificate in CertificateDer::pem_slice_iter(&pem) {
        roots.add(certificate?)?;
    }
    ensure!(!roots.is_empty(), "it holds no PEM certificate");
    Ok(TrustStore::empty().with_pem_certificate(pem))
}

/// Signature Version 4.
pub fn sign(request: &Request, endpoint: &Endpoint, credentials: &Credentials) -> Result<http::Request<SdkBody>> {
    let mut settings = SigningSettings::default();
    // S3 signs a key as it stands.
    if matches!(endpoint.signing_name.as_str(), "s3" | "s3express" | "s3-outposts" | "s3-object-lambda") {
        settings.percent_encoding_mode = PercentEncodingMode::Single;
        settings.uri_path_normalization_mode = UriPathNormalizationMode::Disabled;
        settings.payload_checksum_kind = PayloadChecksumKind::XAmzSha256;
    }
    let identity = credentials.clone().into();
    let signer = v4::SigningParams::builder()
        .identity(&identity)
        .name(&endpoint.signing_name)
        .region(&endpoint.signing_region)
        .time(SystemTime::now())
        .settings(settings)
        .build()?;
    let address = endpoint.address(request)?;
    let headers = request.headers.iter().chain(&endpoint.headers).map(|(name, value)| (name.as_str(), value.as_str()));
    let signable = SignableRequest::new(
        &request.method,
        address.to_string(),
        headers.clone(),
        SignableBody::Bytes(&request.body),
    )?;
    let (signature, _) = aws_sigv4::http_request::sign(signable, &signer.into())?.into_parts();

    let mut signed = http::Request::builder().method(request.method.as_str()).uri(address);
    for (name, value) in headers.chain(signature.headers()) {
        signed = signed.header(name, value);
    }
    if !matches!(request.method.as_str(), "GET" | "HEAD") {
        signed = signed.header("content-length", request.body.len());
    }
    let signed = signed.header("user-agent", concat!("curbs-safe-aws/", env!("CARGO_PKG_VERSION")));
    signed.body(request.body.clone().into()).context("the credentials or parameters do not fit in a header")
}
