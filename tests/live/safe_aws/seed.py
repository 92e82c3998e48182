"""Fills moto with a small account that uses every core service, and prints a user's access key.

The argument is the secret to plant.
"""

import base64
import io
import json
import sys
import time
import zipfile

import boto3

SECRET = sys.argv[1]
NOW = int(time.time() * 1000)
client = boto3.client
ec2, iam, logs, ecs = client("ec2"), client("iam"), client("logs"), client("ecs")


def tags(kind, name):
    return [{"ResourceType": kind, "Tags": [{"Key": "Name", "Value": name}, {"Key": "env", "Value": "prod"}]}]


def group(name, protocol, port, **source):
    made = ec2.create_security_group(GroupName=name, Description=name, VpcId=vpc)["GroupId"]
    rule = {"IpProtocol": protocol, "FromPort": port, "ToPort": port, **source}
    ec2.authorize_security_group_ingress(GroupId=made, IpPermissions=[rule])
    return made


vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16", TagSpecifications=tags("vpc", "main"))["Vpc"]["VpcId"]
subnets = [
    ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.0.{n}.0/24", AvailabilityZone=f"us-east-1{zone}")["Subnet"]["SubnetId"]
    for n, zone in enumerate("ab")
]
web = group("web", "tcp", 443, IpRanges=[{"CidrIp": "0.0.0.0/0"}])
postgres = group("postgres", "tcp", 5432, Ipv6Ranges=[{"CidrIpv6": "::/0"}])
group("office", "tcp", 22, IpRanges=[{"CidrIp": "10.0.0.0/8"}])
for n in range(3):
    ec2.run_instances(
        ImageId="ami-12345678",
        MinCount=1,
        MaxCount=1,
        InstanceType="t3.micro",
        SubnetId=subnets[n % 2],
        SecurityGroupIds=[web],
        UserData=SECRET,
        TagSpecifications=tags("instance", f"web-{n}"),
    )
ec2.allocate_address(Domain="vpc")
ec2.create_internet_gateway()
ec2.create_key_pair(KeyName="deploy")
user_data = base64.b64encode(SECRET.encode()).decode()
ec2.create_launch_template(LaunchTemplateName="web", LaunchTemplateData={"UserData": user_data})
client("autoscaling").create_launch_configuration(
    LaunchConfigurationName="web", ImageId="ami-12345678", InstanceType="t3.micro", UserData=SECRET
)

trust = {"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}
grant = json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:List*", "Resource": "*"}]})
for name in ["worker", "deployer", "auditor"]:
    document = json.dumps({"Version": "2012-10-17", "Statement": [trust]})
    role = iam.create_role(RoleName=name, AssumeRolePolicyDocument=document)["Role"]["Arn"]
iam.put_role_policy(RoleName="worker", PolicyName="inline", PolicyDocument=grant)
iam.attach_role_policy(
    RoleName="worker", PolicyArn=iam.create_policy(PolicyName="lister", PolicyDocument=grant)["Policy"]["Arn"]
)
iam.create_user(UserName="robot", Tags=[{"Key": "db-password", "Value": SECRET}])
everything = {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}
iam.put_user_policy(UserName="robot", PolicyName="everything", PolicyDocument=json.dumps(everything))
access_key = iam.create_access_key(UserName="robot")["AccessKey"]
print(access_key["AccessKeyId"], access_key["SecretAccessKey"])
iam.create_group(GroupName="robots")

s3 = client("s3")
s3.create_bucket(Bucket="assets")
s3.put_bucket_versioning(Bucket="assets", VersioningConfiguration={"Status": "Enabled"})
s3.put_bucket_tagging(Bucket="assets", Tagging={"TagSet": [{"Key": "team", "Value": "wéb"}]})
for key, size in [("index.html", 1), ("img/a b+c.png", 2048), ("img/é.png", 30), ("img/old/x.png", 0)]:
    s3.put_object(Bucket="assets", Key=key, Body=b"x" * size)

code = io.BytesIO()
with zipfile.ZipFile(code, "w") as archive:
    archive.writestr("main.py", "")
for name in ["resize", "notify"]:
    client("lambda").create_function(
        FunctionName=name,
        Runtime="python3.12",
        Role=role,
        Handler="main.handle",
        Code={"ZipFile": code.getvalue()},
        Environment={"Variables": {"DB_HOST": "db.internal", "UPSTREAM": SECRET}},
    )

lines = {
    ("/ecs/api", "api/app/1"): [f"GET /health {n}" for n in range(299)] + ["FATAL: no such host db.intrenal"],
    ("/aws/lambda/resize", "2026/01/02/a"): [json.dumps({"password": SECRET}), "[ERROR] KeyError: 'width'", "END"],
}
for (name, stream), messages in lines.items():
    logs.create_log_group(logGroupName=name)
    logs.create_log_stream(logGroupName=name, logStreamName=stream)
    events = [{"timestamp": NOW - 60_001 + n * 2, "message": message} for n, message in enumerate(messages)]
    logs.put_log_events(logGroupName=name, logStreamName=stream, logEvents=events)

ecs.create_cluster(clusterName="prod")
log_options = {"awslogs-group": "/ecs/api", "awslogs-stream-prefix": "api"}
container = {
    "name": "app",
    "image": "api:7",
    "memory": 512,
    "environment": [{"name": "UPSTREAM", "value": SECRET}],
    "command": ["serve", "--db-password", SECRET],
    "logConfiguration": {"logDriver": "awslogs", "options": log_options},
}
ecs.register_task_definition(family="api", containerDefinitions=[container])
ecs.create_service(cluster="prod", serviceName="api", taskDefinition="api", desiredCount=3)

client("eks").create_cluster(name="main", roleArn=role, resourcesVpcConfig={"subnetIds": subnets})
client("rds").create_db_instance(
    DBInstanceIdentifier="orders",
    DBInstanceClass="db.t3.micro",
    Engine="postgres",
    AllocatedStorage=20,
    MasterUsername="admin",
    MasterUserPassword=SECRET,
    VpcSecurityGroupIds=[postgres],
)
client("rds").create_db_snapshot(DBInstanceIdentifier="orders", DBSnapshotIdentifier="nightly")
template = f"""\
Parameters:
  Upstream:
    Type: String
    Default: {SECRET}
Resources:
  Jobs:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: jobs
Outputs:
  Echo:
    Value: !Ref Upstream
    Export:
      Name: echo
"""
client("cloudformation").create_stack(
    StackName="queues", TemplateBody=template, Parameters=[{"ParameterKey": "Upstream", "ParameterValue": SECRET}]
)
client("dynamodb").create_table(
    TableName="carts",
    KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
    AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
    BillingMode="PAY_PER_REQUEST",
)
client("elbv2").create_load_balancer(Name="front", Subnets=subnets, SecurityGroups=[web], Scheme="internet-facing")
client("elbv2").create_target_group(Name="api", Protocol="HTTP", Port=80, VpcId=vpc)
client("route53").create_hosted_zone(Name="example.com", CallerReference="first")
client("ecr").create_repository(repositoryName="api")
client("cloudtrail").create_trail(Name="audit", S3BucketName="assets")
cloudwatch = client("cloudwatch")
metric = {"MetricName": "Errors", "Dimensions": [{"Name": "FunctionName", "Value": "resize"}]}
cloudwatch.put_metric_data(Namespace="AWS/Lambda", MetricData=[{**metric, "Value": 4, "Timestamp": NOW / 1000 - 60}])
cloudwatch.put_metric_alarm(
    AlarmName="errors",
    Namespace="AWS/Lambda",
    Statistic="Sum",
    Period=60,
    EvaluationPeriods=1,
    Threshold=2.5,
    ComparisonOperator="GreaterThanThreshold",
    **metric,
)
client("codebuild").create_project(
    name="build",
    source={"type": "S3", "location": "assets/source.zip"},
    artifacts={"type": "NO_ARTIFACTS"},
    serviceRole="arn:aws:iam::123456789012:role/service-role/build",
    environment={
        "type": "LINUX_CONTAINER",
        "image": "standard:7.0",
        "computeType": "BUILD_GENERAL1_SMALL",
        "environmentVariables": [{"name": "UPSTREAM", "value": SECRET}],
    },
)
