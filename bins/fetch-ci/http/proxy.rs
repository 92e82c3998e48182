//! Chooses a proxy from the environment, in curl's order.

use std::net::IpAddr;

use anyhow::Result;
use curbs::Error;
use curbs::hosting::Origin;
use ureq::Proxy;

/// A proxy that cannot be used is an error, since going around it may be what it is there to prevent.
pub fn for_origin(origin: &Origin) -> Result<Option<Proxy>> {
    let first_set = |names: &[&'static str]| {
        names.iter().find_map(|name| Some((*name, std::env::var(name).ok().filter(|value| !value.is_empty())?)))
    };
    if first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|(_, list)| is_exempt(origin.host(), &list)) {
        return Ok(None);
    }
    let of_scheme = if origin.secure { ["https_proxy", "HTTPS_PROXY"] } else { ["http_proxy", "HTTP_PROXY"] };
    let Some((name, url)) = first_set(&of_scheme).or_else(|| first_set(&["all_proxy", "ALL_PROXY"])) else {
        return Ok(None);
    };
    // The value may hold a password, so it is not quoted.
    let unusable = |_| Error::no_answer(format!("{name} is not the URL of an HTTP or SOCKS proxy"));
    Ok(Some(Proxy::new(url.trim()).map_err(unusable)?))
}

/// An entry is `*`, a domain with those below it, an address or a network.
fn is_exempt(host: &str, list: &str) -> bool {
    let host = host.trim_end_matches('.');
    let covers = |entry: &str| match host.parse() {
        _ if entry == "*" => true,
        Ok(address) => is_in_network(address, entry).unwrap_or(false),
        Err(_) => {
            let domain = entry.trim_start_matches('*').trim_matches('.').to_ascii_lowercase();
            host == domain || host.ends_with(&format!(".{domain}"))
        }
    };
    list.split([',', ' ', '\t']).filter(|entry| !entry.is_empty()).any(covers)
}

fn is_in_network(address: IpAddr, entry: &str) -> Option<bool> {
    let (network, prefix) = entry.split_once('/').map_or((entry, None), |(network, prefix)| (network, Some(prefix)));
    let (difference, width): (u128, u32) = match (address, network.parse().ok()?) {
        (IpAddr::V4(address), IpAddr::V4(network)) => ((address.to_bits() ^ network.to_bits()).into(), 32),
        (IpAddr::V6(address), IpAddr::V6(network)) => (address.to_bits() ^ network.to_bits(), 128),
        _ => return None,
    };
    let prefix = prefix.map_or(Ok(width), str::parse).ok()?;
    Some(difference.checked_shr(width.checked_sub(prefix)?).unwrap_or(0) == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_read_as_curl_reads_it() {
        let list = "localhost, .Acme.test example.test,10.0.0.0/8 ,::1";
        for host in ["localhost", "acme.test", "git.acme.test", "a.example.test.", "10.2.3.4", "::1"] {
            assert!(is_exempt(host, list), "{host}");
        }
        for host in ["notacme.test", "acme.test.evil.test", "11.0.0.1", "::2"] {
            assert!(!is_exempt(host, list), "{host}");
        }
    }
}
