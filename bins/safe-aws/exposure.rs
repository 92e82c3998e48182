//! `safe-aws exposure`: security groups open to the world, and what uses them.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use curbs::Exit;
use curbs::output::words::rerun_without_budget;
use curbs::output::{Page, Report};
use serde::Serialize;
use serde_json::{Value, json};

use crate::client::Service;
use crate::fields::{Fields, joined, name_tag};
use crate::ingress::{Rule, is_world};
use crate::session::{Context, Gaps, Origin, Session};

/// Users of one group that are named, unless the budget is off.
const USERS_SHOWN: usize = 8;

#[derive(Serialize)]
struct Exposure {
    #[serde(flatten)]
    origin: Origin,
    groups_checked: usize,
    open: Vec<Group>,
    gaps: Gaps,
    /// Whether a group that no interface uses is known to be unused.
    #[serde(skip)]
    saw_interfaces: bool,
    #[serde(skip)]
    users_shown: usize,
}

#[derive(Serialize)]
struct Group {
    id: String,
    name: String,
    vpc: Option<String>,
    rules: Vec<Rule>,
    used_by: Vec<User>,
}

#[derive(Clone, Serialize)]
struct User {
    id: String,
    description: String,
    public_addresses: Vec<String>,
}

/// For each group's ID, what uses it.
#[derive(Default)]
struct Users(HashMap<String, Vec<User>>);

pub fn run(context: &Context) -> Result<Exit> {
    let session = Session::open(context, &*Service::load("ec2")?)?;
    let answer = session.ask("ec2", "describe-security-groups", json!({}))?;
    let groups = answer["SecurityGroups"].items();
    let mut gaps = Gaps::default();
    let open_lists = open_prefix_lists(&session, groups, &mut gaps);
    let mut open: Vec<_> = groups.iter().filter_map(|group| open_group(group, &open_lists)).collect();

    let mut users = Users::default();
    let saw_interfaces = !open.is_empty() && users.gather(&session, &mut gaps);
    for group in &mut open {
        group.used_by = users.0.remove(&group.id).unwrap_or_default();
        group.used_by.sort_by_key(|user| user.public_addresses.is_empty());
    }
    open.sort_by_key(|group| (group.used_by.is_empty(), !group.rules.iter().any(|rule| rule.traffic == "all traffic")));
    let users_shown = if context.printer.output().budget() == usize::MAX { usize::MAX } else { USERS_SHOWN };
    let report =
        Exposure { origin: session.origin(), groups_checked: groups.len(), open, gaps, saw_interfaces, users_shown };
    context.printer.report("Exposure", &report)
}

fn rules(group: &Value) -> impl Iterator<Item = Rule> {
    group["IpPermissions"].items().iter().map(Rule::read)
}

/// The prefix lists named in a rule that hold the world.
fn open_prefix_lists(session: &Session<'_>, groups: &[Value], gaps: &mut Gaps) -> BTreeSet<String> {
    let sources = groups.iter().flat_map(rules).flat_map(|rule| rule.sources);
    let mut lists: BTreeSet<_> = sources.filter(|source| source.starts_with("pl-")).collect();
    lists.retain(|list| {
        let answer = session.ask("ec2", "get-managed-prefix-list-entries", json!({ "PrefixListId": list }));
        let answer = gaps.note(&format!("prefix list {list}, which may be open"), answer).unwrap_or_default();
        answer["Entries"].items().iter().any(|entry| is_world(entry["Cidr"].text()))
    });
    lists
}

fn open_group(group: &Value, open_lists: &BTreeSet<String>) -> Option<Group> {
    let mut rules: Vec<_> = rules(group).collect();
    rules.retain_mut(|rule| {
        rule.sources.retain(|source| is_world(source) || open_lists.contains(source));
        !rule.sources.is_empty()
    });
    let (id, name) = (group["GroupId"].text().to_owned(), group["GroupName"].text().to_owned());
    (!rules.is_empty()).then(|| Group { id, name, vpc: group["VpcId"].optional_text(), rules, used_by: Vec::new() })
}

impl Users {
    /// Everything in a VPC has a network interface, so those alone are complete. The other calls
    /// give names to the commonest. Says whether the interfaces could be read.
    fn gather(&mut self, session: &Session<'_>, gaps: &mut Gaps) -> bool {
        let mut list = |service, command, key: &str, what| {
            gaps.note(what, session.ask(service, command, json!({}))).map(|answer| answer[key].items().to_vec())
        };
        let reservations = list("ec2", "describe-instances", "Reservations", "instances");
        let databases = list("rds", "describe-db-instances", "DBInstances", "databases");
        let balancers = list("elbv2", "describe-load-balancers", "LoadBalancers", "load balancers");
        let interfaces = list("ec2", "describe-network-interfaces", "NetworkInterfaces", "network interfaces");

        for instance in reservations.iter().flatten().flat_map(|reservation| reservation["Instances"].items()) {
            let description =
                joined([Some("instance".into()), name_tag(instance), instance["State"]["Name"].optional_text()], " ");
            let addresses = [&instance["PublicIpAddress"], &instance["Ipv6Address"]];
            if instance["State"]["Name"] != "terminated" {
                self.add(&instance["SecurityGroups"], &instance["InstanceId"], description, &addresses);
            }
        }
        for database in databases.iter().flatten() {
            let description = joined([Some("database".into()), database["Engine"].optional_text()], " ");
            let address = (database["PubliclyAccessible"] == true).then(|| &database["Endpoint"]["Address"]);
            self.add(
                &database["VpcSecurityGroups"],
                &database["DBInstanceIdentifier"],
                description,
                address.as_slice(),
            );
        }
        for balancer in balancers.iter().flatten() {
            let address = (balancer["Scheme"] == "internet-facing").then(|| &balancer["DNSName"]);
            self.add(
                &balancer["SecurityGroups"],
                &balancer["LoadBalancerName"],
                "load balancer".into(),
                address.as_slice(),
            );
        }
        interfaces.iter().flatten().for_each(|interface| self.add_interface(interface));
        interfaces.is_some()
    }

    /// An interface counts as its instance or load balancer, which may be there already.
    fn add_interface(&mut self, interface: &Value) {
        let balancer = interface["Description"].text().strip_prefix("ELB ").and_then(|name| name.split('/').nth(1));
        let owner = interface["Attachment"]["InstanceId"].optional_text().or(balancer.map(str::to_owned));
        let id = owner.map_or_else(|| interface["NetworkInterfaceId"].clone(), Value::from);
        let description =
            joined([interface["InterfaceType"].optional_text(), interface["Description"].optional_text()], " ");
        let mut addresses = vec![&interface["Association"]["PublicIp"]];
        addresses.extend(interface["Ipv6Addresses"].items().iter().map(|address| &address["Ipv6Address"]));
        self.add(&interface["Groups"], &id, description, &addresses);
    }

    fn add(&mut self, groups: &Value, id: &Value, description: String, addresses: &[&Value]) {
        let public_addresses = addresses.iter().filter_map(|address| address.optional_text()).collect();
        let user = User { id: id.text().to_owned(), description, public_addresses };
        for group in groups.items() {
            let group =
                [group, &group["GroupId"], &group["VpcSecurityGroupId"]].into_iter().find_map(Fields::optional_text);
            let users = self.0.entry(group.unwrap_or_default()).or_default();
            match users.iter_mut().find(|known| known.id == user.id) {
                Some(known) if known.public_addresses.is_empty() => {
                    known.public_addresses = user.public_addresses.clone()
                }
                Some(_) => {}
                None => users.push(user.clone()),
            }
        }
    }
}

impl Report for Exposure {
    fn render(&self, page: &mut Page) {
        let Self { origin, groups_checked, open, .. } = self;
        self.gaps.render(page);
        page.line(format!("{origin}: {} of {groups_checked} security groups are open to the world", open.len()));
        let users: usize = open.iter().map(|group| group.used_by.len()).sum();
        let unnamed: usize = open.iter().map(|group| group.used_by.len().saturating_sub(self.users_shown)).sum();
        if unnamed > 0 {
            page.cut(format!("{unnamed} of {users} users"), rerun_without_budget());
        }
        page.list("open groups", open.iter().map(|group| self.describe(group)));
    }
}

impl Exposure {
    fn describe(&self, group: &Group) -> String {
        let mut lines = vec![joined([Some(group.id.clone()), Some(group.name.clone()), group.vpc.clone()], " ")];
        lines.extend(group.rules.iter().map(|rule| format!("  {rule}")));
        lines.extend(group.used_by.iter().take(self.users_shown).map(|user| match &user.public_addresses[..] {
            [] => format!("  used by {} ({})", user.id, user.description),
            addresses => format!("  used by {} ({}), public at {}", user.id, user.description, addresses.join(", ")),
        }));
        match group.used_by.len() {
            0 if self.saw_interfaces => lines.push("  used by nothing".to_owned()),
            0 => lines.push("  users unknown".to_owned()),
            users if users > self.users_shown => lines.push(format!("  and by {} more", users - self.users_shown)),
            _ => {}
        }
        lines.join("\n")
    }
}
