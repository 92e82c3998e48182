//! One rule of a security group.

use std::fmt;
use std::net::IpAddr;

use serde::Serialize;
use serde_json::Value;

use crate::fields::Fields;

#[derive(Clone, Serialize)]
pub struct Rule {
    /// `tcp 22`, `udp 1000-2000`, `all traffic`.
    pub traffic: String,
    /// Address ranges, prefix lists and other groups.
    pub sources: Vec<String>,
}

impl Rule {
    /// Reads an `IpPermission`.
    pub fn read(permission: &Value) -> Self {
        let protocol = match permission["IpProtocol"].text() {
            "6" => "tcp",
            "17" => "udp",
            "1" => "icmp",
            "58" => "icmpv6",
            other => other,
        };
        let traffic = match (protocol, permission["FromPort"].as_i64(), permission["ToPort"].as_i64()) {
            ("-1", ..) => "all traffic".to_owned(),
            ("tcp" | "udp", Some(from), Some(to)) if from == to => format!("{protocol} {from}"),
            ("tcp" | "udp", Some(from), Some(to)) => format!("{protocol} {from}-{to}"),
            ("icmp" | "icmpv6", Some(kind @ 0..), _) => format!("{protocol} type {kind}"),
            ("tcp" | "udp" | "icmp" | "icmpv6", ..) => protocol.to_owned(),
            _ => format!("protocol {protocol}"),
        };
        let lists = [
            ("IpRanges", "CidrIp"),
            ("Ipv6Ranges", "CidrIpv6"),
            ("PrefixListIds", "PrefixListId"),
            ("UserIdGroupPairs", "GroupId"),
        ];
        let sources = lists
            .iter()
            .flat_map(|(list, key)| permission[list].items().iter().filter_map(move |s| s[key].optional_text()));
        Self { traffic, sources: sources.collect() }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {}", self.traffic, self.sources.join(", "))
    }
}

/// Whether a range is wider than any one owner's. That includes `0.0.0.0/1` and `2000::/3`, which
/// slip past checks for `/0`.
pub fn is_world(range: &str) -> bool {
    let parsed =
        range.split_once('/').and_then(|(address, bits)| Some((address.parse().ok()?, bits.parse::<u8>().ok()?)));
    match parsed {
        Some((IpAddr::V6(address), 7..)) if address.is_unique_local() => false,
        Some((_, bits)) => bits < 8,
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_world_is_any_range_wider_than_a_slash_eight() {
        for range in ["0.0.0.0/0", "::/0", "128.0.0.0/1", "2000::/3", "0:0::0/0"] {
            assert!(is_world(range), "{range}");
        }
        for range in ["10.0.0.0/8", "0.0.0.0/32", "fc00::/7", "2001:db8::/32", "sg-1"] {
            assert!(!is_world(range), "{range}");
        }
    }
}
