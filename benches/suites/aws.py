"""`ec2 describe-instances` in safe-aws, the AWS CLI (version 2) and rtk, which wraps the CLI. A loopback
stub answers with generated instances, in pages of 1,000, so the figures leave out
TLS and the network. safe-aws is also run with `--output json`, where it prints what the CLI does."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from harness import Bench, Call

PAGE_SIZE = 1000
LIST = ["ec2", "describe-instances"]
Xml = str | int | list["Xml"] | dict[str, "Xml"]


def xml(value: Xml) -> str:
    if isinstance(value, dict):
        return "".join(f"<{name}>{xml(field)}</{name}>" for name, field in value.items())
    if isinstance(value, list):
        return "".join(f"<item>{xml(item)}</item>" for item in value)
    return str(value)


def reservation(n: int) -> Xml:
    role, kind = [("web", "t3.medium"), ("api", "c6g.large"), ("billing-worker", "m5.2xlarge")][n % 3]
    serial = f"{(n + 1) * 0x9E3779B97F4A7C15 % 16**17:017x}"
    address, time = f"10.{n % 3}.{n // 200}.{20 + n % 200}", f"2026-01-{1 + n % 28:02}T03:04:05.000Z"
    network: dict[str, Xml] = {
        "subnetId": f"subnet-0{n % 3:016x}",
        "vpcId": "vpc-0a1b2c3d4e5f60718",
        "privateIpAddress": address,
        "privateDnsName": f"ip-{address.replace('.', '-')}.ec2.internal",
        "sourceDestCheck": "true",
        "groupSet": [{"groupId": f"sg-0{n % 3:016x}", "groupName": role}],
    }
    attached: dict[str, Xml] = {"status": "attached", "attachTime": time, "deleteOnTermination": "true"}
    interface: dict[str, Xml] = {
        "networkInterfaceId": f"eni-{serial}",
        "ownerId": "123456789012",
        "status": "in-use",
        "macAddress": "02:1b:2c:3d:4e:5f",
        "attachment": {"attachmentId": f"eni-attach-{serial}", "deviceIndex": 0, "networkCardIndex": 0, **attached},
        "privateIpAddressesSet": [{"privateIpAddress": address, "primary": "true"}],
        "interfaceType": "interface",
        **network,
    }
    tags = {"Name": f"{role}-{n // 3 + 1}", "env": "prod", "team": role}
    instance: dict[str, Xml] = {
        "instanceId": f"i-{serial}",
        "imageId": "ami-0123456789abcdef0",
        "instanceState": {"code": 16, "name": "running"} if n % 10 else {"code": 80, "name": "stopped"},
        "instanceType": kind,
        "keyName": "deploy",
        "amiLaunchIndex": 0,
        "launchTime": time,
        "placement": {"availabilityZone": f"us-east-1{'abc'[n % 3]}", "groupName": "", "tenancy": "default"},
        "monitoring": {"state": "disabled"},
        "architecture": "x86_64",
        "rootDeviceType": "ebs",
        "rootDeviceName": "/dev/xvda",
        "blockDeviceMapping": [{"deviceName": "/dev/xvda", "ebs": {"volumeId": f"vol-{serial}", **attached}}],
        "virtualizationType": "hvm",
        "clientToken": serial * 2,
        "tagSet": [{"key": key, "value": value} for key, value in tags.items()],
        "hypervisor": "xen",
        "networkInterfaceSet": [interface],
        "iamInstanceProfile": {"arn": f"arn:aws:iam::123456789012:instance-profile/{role}", "id": "AIPA" + "A" * 17},
        "ebsOptimized": "true",
        "enaSupport": "true",
        "cpuOptions": {"coreCount": 1, "threadsPerCore": 2},
        "capacityReservationSpecification": {"capacityReservationPreference": "open"},
        "hibernationOptions": {"configured": "false"},
        "metadataOptions": {"state": "applied", "httpTokens": "required", "httpPutResponseHopLimit": 2},
        "platformDetails": "Linux/UNIX",
        "usageOperation": "RunInstances",
        "usageOperationUpdateTime": time,
        **network,
    }
    return {"reservationId": f"r-{serial}", "ownerId": "123456789012", "groupSet": [], "instancesSet": [instance]}


def page(start: int, count: int) -> bytes:
    end = min(start + PAGE_SIZE, count)
    answer: dict[str, Xml] = {"reservationSet": [reservation(n) for n in range(start, end)]}
    if end < count:
        answer["nextToken"] = end
    return xml({"DescribeInstancesResponse": answer}).encode()


@contextmanager
def stub(count: int) -> Iterator[str]:
    """Serves `count` instances, and gives the address."""
    pages = {str(start): page(start, count) for start in range(0, count, PAGE_SIZE)}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            form = parse_qs(self.rfile.read(int(self.headers["content-length"])).decode())
            body = pages[form.get("NextToken", ["0"])[0]]
            self.send_response(200)
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run(bench: Bench) -> None:
    cli = bench.install("aws") / "conda/bin/aws"
    results = {}
    for count, runs in [(50, 7), (500, 3), (5000, 3)]:
        with stub(count) as url:
            env = {
                "PATH": f"{cli.parent}:{bench.env['PATH']}",
                "AWS_ENDPOINT_URL": url,
                "AWS_ACCESS_KEY_ID": "testing",
                "AWS_SECRET_ACCESS_KEY": "testing",
                "AWS_DEFAULT_REGION": "us-east-1",
            }
            tools = {
                "safe-aws": Call(["safe-aws", *LIST], bench.home, env),
                "safe-aws --output json": Call(["safe-aws", *LIST, "--output", "json"], bench.home, env),
            }
            if count <= 500:
                tools["aws"] = Call([cli, *LIST], bench.home, env)
            if count == 50:
                tools["rtk"] = Call(["rtk", "aws", *LIST], bench.home, env)
                compact, whole, theirs, wrapped = (bench.output(call) for call in tools.values())
                if whole != theirs:
                    raise RuntimeError("safe-aws --output json differs from the AWS CLI")
                bench.figure("Instances that rtk shows, of 50", str(wrapped.count("i-")))
                bench.target("Instances that safe-aws shows, of 50", compact.count("\ni-"), 50, at_least=True)
            results[count] = bench.compare(f"{count:,} instances", tools, runs)

    with stub(12_000) as url:
        call = Call(["safe-aws", *LIST, "--json", "--budget", "0"], bench.home, env | {"AWS_ENDPOINT_URL": url})
        if bench.output(call).count('"InstanceId"') != 12_000:
            raise RuntimeError("safe-aws --json --budget 0 left instances out")
        whole_json = bench.compare("12,000 instances", {"safe-aws --json --budget 0": call}, 1)
    memory = whole_json["safe-aws --json --budget 0"].memory_mb
    bench.target("Memory of `safe-aws --json --budget 0`, 12,000 instances", memory, 200, "MB")

    usual = results[50]
    bench.target("Output for 50 instances", usual["safe-aws"].bytes, 4500, "bytes")
    for form in ["safe-aws", "safe-aws --output json"]:
        share = usual["aws"].cpu_ms / usual[form].cpu_ms
        bench.target(f"The AWS CLI's CPU time over that of `{form}`, 50 instances", share, 50, "x", at_least=True)
        large, larger = results[500][form], results[5000][form]
        bench.target(f"CPU time of `{form}`, 5,000 instances over 500", larger.cpu_ms / large.cpu_ms, 12, "x")
        bench.target(f"Memory of `{form}`, 5,000 instances over 500", larger.memory_mb / large.memory_mb, 12, "x")
