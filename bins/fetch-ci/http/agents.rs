//! Connections, and how long they may stay silent.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io::{self, ErrorKind, Read};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use curbs::hosting::Origin;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::proxy;

/// An agent for each origin, since each may have a proxy of its own.
#[derive(Default)]
pub struct Agents(RefCell<HashMap<String, Agent>>);

impl Agents {
    pub fn for_origin(&self, origin: &Origin) -> Result<Agent> {
        if let Some(agent) = self.0.borrow().get(&origin.url("")) {
            return Ok(agent.clone());
        }
        #[expect(deprecated, reason = "the provider with post-quantum key exchange takes minutes to build")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(proxy::for_origin(origin)?)
            .user_agent(concat!("fetch-ci/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(Duration::from_secs(15)))
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_recv_response(Some(Duration::from_secs(30)))
            .timeout_per_read(Some(Duration::from_secs(30)))
            .timeout_global(Some(Duration::from_secs(300)));
        let agent = Agent::from(config.build());
        self.0.borrow_mut().insert(origin.url(""), agent.clone());
        Ok(agent)
    }
}

/// A body that records running into a timeout.
pub struct Download<R> {
    pub body: R,
    pub has_stalled: Rc<Cell<bool>>,
}

impl<R: Read> Read for Download<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.body.read(buffer).inspect_err(|error| {
            let cause = error.get_ref().and_then(|cause| cause.downcast_ref());
            if error.kind() == ErrorKind::TimedOut || matches!(cause, Some(ureq::Error::Timeout(_))) {
                self.has_stalled.set(true);
            }
        })
    }
}
