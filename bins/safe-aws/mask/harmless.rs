//! Tells the settings that explain an incident, such as a host or a bucket, from those that may be secret.

use curbs::output::secret_kind;

const LONGEST_VALUE: usize = 500;

/// The words of `DB_HOST`, `dbHost` or `/prod/db/host`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_uppercase() && (previous.is_lowercase() || previous.is_numeric()) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether `value` has the form of a name or an address, or a list of them. A user, a path or a
/// query in an address could each hold a secret.
pub fn is_plain_value(value: &str) -> bool {
    value.len() <= LONGEST_VALUE && value.split(',').all(|item| is_address(item.trim())) && secret_kind(value).is_none()
}

fn is_address(text: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
    let rest = rest.trim_end_matches('/');
    let (host, port) = rest.split_once(':').unwrap_or((rest, "0"));
    is_name(scheme) && is_name(host) && port.parse::<u16>().is_ok() && !looks_random(host)
}

/// AWS puts short generated parts in its own host and bucket names, so those must pass.
fn looks_random(name: &str) -> bool {
    let is_uuid = name.len() == 36 && name.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let parts: Vec<&str> = name.split(['.', '-', '_']).collect();
    let longest_part = if name.ends_with(".amazonaws.com") {
        33
    } else if parts.len() > 2 {
        24
    } else {
        15
    };
    let is_random = |part: &&str| {
        let has = |kind: fn(&u8) -> bool| part.as_bytes().iter().any(kind);
        let is_mixed_case = has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase);
        let is_long = part.len() > longest_part && (has(u8::is_ascii_digit) || is_mixed_case || part.len() > 30);
        is_long || (part.len() >= 8 && is_mixed_case && has(u8::is_ascii_digit))
    };
    is_uuid || parts.iter().any(is_random)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_addresses_are_plain_and_what_could_be_a_secret_is_not() {
        for value in [
            "orders.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com",
            "shop-assetsbucket5cb76180-1x2y3z4w5v6u",
            "kafka-1:9092, kafka-2:9092",
            "https://api.internal:8443/",
            "10.0.3.7",
            "DEBUG",
        ] {
            assert!(is_plain_value(value), "{value}");
        }
        for value in [
            "admin:hunter2@db.internal",
            "admin:hunter2",
            "https://hooks.example.invalid/services/abc",
            "db.internal?password=x",
            "correct horse battery",
            "9f86d081884c7d659a2f",
            "x7Kp2mQ9",
            "123e4567-e89b-12d3-a456-426614174000",
        ] {
            assert!(!is_plain_value(value), "{value}");
        }
    }
}
