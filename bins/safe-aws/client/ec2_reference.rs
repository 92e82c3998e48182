//! Our EC2 requests and answers beside those of aws-sdk-ec2. `catalogue/check-ec2` runs this.
//!
//! Each operation gets an answer with a different value in every field that the catalogue knows.
//! The SDK's types have no other generic view, so its reading is taken from their `Debug` text.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use aws_sdk_ec2::config::{BehaviorVersion, Credentials, Region};
use aws_sdk_ec2::primitives::DateTime;
use aws_sdk_ec2::types::{self, Filter};
use aws_smithy_runtime_api::client::http::{HttpConnector, HttpConnectorFuture, SharedHttpConnector, http_client_fn};
use aws_smithy_runtime_api::client::orchestrator::{HttpRequest, HttpResponse};
use regex::Regex;
use serde_json::{Value, json};

use super::endpoint::{RuleSet, Settings};
use super::endpoint_rules::Partitions;
use super::protocol::{self, Response, scalar};
use super::{Kind, Operation, Shape};

const REGION: &str = "eu-west-1";

/// Every field by its path, in lower case and without underscores.
type Fields = BTreeMap<String, String>;

/// Stands in for the network: gives one answer, and keeps the request.
#[derive(Clone, Debug)]
struct Wire {
    answer: String,
    request: Arc<Mutex<Option<HttpRequest>>>,
}

impl HttpConnector for Wire {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        *self.request.lock().unwrap() = Some(request);
        HttpConnectorFuture::ready(Ok(HttpResponse::new(200.try_into().unwrap(), self.answer.clone().into())))
    }
}

fn compare(command: &str, parameters: &Value, call: impl AsyncFnOnce(aws_sdk_ec2::Client) -> String) {
    let operation = Operation::find("ec2", command).unwrap();
    let answer = full_element(operation.output(), &format!("{}Response", operation.name), &mut 0, &[]);
    let wire = Wire { answer, request: Arc::default() };
    let connector = SharedHttpConnector::new(wire.clone());
    let config = aws_sdk_ec2::Config::builder()
        .behavior_version(BehaviorVersion::latest())
        .region(Region::new(REGION))
        .credentials_provider(Credentials::new("id", "key", None, None, "test"))
        .http_client(http_client_fn(move |_, _| connector.clone()));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let their_answer = runtime.block_on(call(aws_sdk_ec2::Client::from_conf(config.build())));
    let their_request = wire.request.lock().unwrap().take().unwrap();

    operation.check(parameters).unwrap();
    let request = protocol::encode(&operation, parameters).unwrap();
    let (rules, partitions) = (RuleSet::load(&operation.service).unwrap(), Partitions::load().unwrap());
    let endpoint = rules.resolve(&partitions, &Settings::default(), REGION, &operation, parameters).unwrap();
    assert_eq!(endpoint.address(&request).unwrap(), their_request.uri());
    assert_eq!(request.method, their_request.method());
    assert_eq!(form(&request.body), form(their_request.body().bytes().unwrap()));

    let response = Response { status: 200, headers: Vec::new(), body: wire.answer.into() };
    let mut ours = Fields::new();
    our_fields(&protocol::decode(&operation, &response).unwrap(), "", &mut ours);
    let mut theirs = their_fields(&their_answer);
    let hidden: Vec<_> =
        theirs.extract_if(.., |_, value| value.contains("Sensitive Data")).map(|field| field.0).collect();
    ours.retain(|path, _| !hidden.iter().any(|hidden| path.starts_with(hidden)));
    let differences: Vec<_> =
        ours.keys().chain(theirs.keys()).filter(|path| ours.get(*path) != theirs.get(*path)).collect();
    let differences: Vec<_> = differences.iter().map(|path| (path, ours.get(*path), theirs.get(*path))).collect();
    assert!(!ours.is_empty() && differences.is_empty(), "{differences:#?}");
}

fn form(body: &[u8]) -> std::collections::BTreeSet<&[u8]> {
    body.split(|byte| *byte == b'&').collect()
}

/// `within` stops shapes that contain themselves.
fn full_element(shape: Shape<'_>, name: &str, count: &mut i64, within: &[&str]) -> String {
    if within.contains(&shape.name()) {
        return String::new();
    }
    *count += 1;
    let within = [within, &[shape.name()]].concat();
    let content = match shape.kind() {
        Kind::Structure => {
            shape.members().map(|member| full_element(member.shape, member.wire_name(), count, &within)).collect()
        }
        Kind::List(item) => {
            (0..2).map(|_| full_element(item, item.wire_name().unwrap_or("member"), count, &within)).collect()
        }
        Kind::Integer => count.to_string(),
        Kind::Float => format!("{count}.5"),
        Kind::Boolean => (*count % 3 == 0).to_string(),
        Kind::Timestamp => jiff::Timestamp::from_millisecond(*count * 86_400_125).unwrap().to_string(),
        _ => format!("text {count} &lt;&amp;&#233;"),
    };
    format!("<{name}>{content}</{name}>")
}

fn our_fields(value: &Value, path: &str, fields: &mut Fields) {
    match value {
        Value::Object(members) => {
            members
                .iter()
                .for_each(|(name, value)| our_fields(value, &format!("{path}/{}", name.to_lowercase()), fields));
        }
        Value::Array(items) => {
            (0..).zip(items).for_each(|(at, value)| our_fields(value, &format!("{path}/{at}"), fields))
        }
        Value::String(text) => {
            fields.insert(path.to_owned(), scalar::parse_time(value).map_or(text.clone(), |time| time.to_string()));
        }
        _ => drop(fields.insert(path.to_owned(), value.to_string())),
    }
}

/// Reads `Debug` text such as `Output { names: Some(["a", "b"]), count: None }`.
fn their_fields(debug: &str) -> Fields {
    let token = Regex::new(r##"(?:r#)?(\w+): |"([^"]*)"|(\d[\w:.-]*|true|false)|\w+|[\[\]{},]"##).unwrap();
    let (mut fields, mut path) = (Fields::new(), Vec::<String>::new());
    for found in token.captures_iter(debug) {
        if let Some(name) = found.get(1) {
            *path.last_mut().unwrap() = name.as_str().replace('_', "");
        } else if let Some(value) = found.get(2).or(found.get(3)) {
            fields.insert(format!("/{}", path.join("/")), value.as_str().to_owned());
        } else {
            match (&found[0], path.last().and_then(|step| step.parse::<usize>().ok())) {
                ("[" | "{", _) => path.push("0".into()),
                ("]" | "}", _) => drop(path.pop()),
                (",", Some(at)) => *path.last_mut().unwrap() = (at + 1).to_string(),
                _ => {}
            }
        }
    }
    fields
}

fn filter(name: &str, values: &[&str]) -> Filter {
    Filter::builder().name(name).set_values(Some(values.iter().map(|value| value.to_string()).collect())).build()
}

/// One test for each operation: its parameters for us, and the same for the SDK.
macro_rules! same_as_the_sdk {
    ($($operation:ident $parameters:tt $(.$setter:ident($value:expr))*;)*) => {$(
        #[test]
        fn $operation() {
            compare(&stringify!($operation).replace('_', "-"), &json!($parameters), async |sdk| {
                format!("{:?}", sdk.$operation()$(.$setter($value))*.send().await.unwrap())
            });
        }
    )*};
}

same_as_the_sdk! {
    describe_instances {
        "InstanceIds": ["i-1", "i-2"], "MaxResults": 5, "NextToken": "a+b/c=", "DryRun": false,
        "Filters": [{"Name": "tag:Name", "Values": ["web *", "é&=~"]}, {"Name": "vpc-id", "Values": ["vpc-1"]}],
    }
        .instance_ids("i-1").instance_ids("i-2").max_results(5).next_token("a+b/c=").dry_run(false)
        .filters(filter("tag:Name", &["web *", "é&=~"])).filters(filter("vpc-id", &["vpc-1"]));
    describe_instance_attribute {"InstanceId": "i-1", "Attribute": "groupSet"}
        .instance_id("i-1").attribute(types::InstanceAttributeName::GroupSet);
    describe_instance_status {"IncludeAllInstances": true}.include_all_instances(true);
    describe_instance_types {"InstanceTypes": ["t3.micro"]}.instance_types(types::InstanceType::T3Micro);
    describe_images {"Owners": ["self"], "ExecutableUsers": ["all"]}.owners("self").executable_users("all");
    describe_launch_template_versions {"LaunchTemplateName": "web", "Versions": ["$Latest"]}
        .launch_template_name("web").versions("$Latest");
    describe_nat_gateways {"Filter": [{"Name": "state", "Values": ["failed"]}]}.filter(filter("state", &["failed"]));
    describe_security_groups {"GroupIds": ["sg-1"], "GroupNames": ["web"]}.group_ids("sg-1").group_names("web");
    describe_snapshots {"OwnerIds": ["self"], "RestorableByUserIds": ["1"]}.owner_ids("self").restorable_by_user_ids("1");
    describe_spot_price_history {"StartTime": "2001-09-09T03:46:40+02:00", "EndTime": 1_000_000_060}
        .start_time(DateTime::from_secs(1_000_000_000)).end_time(DateTime::from_secs(1_000_000_060));
    get_instance_types_from_instance_requirements {
        "ArchitectureTypes": ["arm64"], "VirtualizationTypes": ["hvm"],
        "InstanceRequirements": {"VCpuCount": {"Min": 2}, "MemoryMiB": {"Min": 512}, "MemoryGiBPerVCpu": {"Max": 1.5}},
    }
        .architecture_types(types::ArchitectureType::Arm64).virtualization_types(types::VirtualizationType::Hvm)
        .instance_requirements(
            types::InstanceRequirementsRequest::builder()
                .v_cpu_count(types::VCpuCountRangeRequest::builder().min(2).build())
                .memory_mib(types::MemoryMiBRequest::builder().min(512).build())
                .memory_gib_per_v_cpu(types::MemoryGiBPerVCpuRequest::builder().max(1.5).build())
                .build()
        );
    describe_addresses {"PublicIps": ["192.0.2.1"]}.public_ips("192.0.2.1");
    describe_availability_zones {};
    describe_network_acls {};
    describe_network_interfaces {};
    describe_regions {};
    describe_route_tables {};
    describe_security_group_rules {};
    describe_subnets {};
    describe_tags {};
    describe_transit_gateways {};
    describe_volumes {};
    describe_vpc_endpoints {};
    describe_vpcs {};
    describe_vpn_connections {};
}
