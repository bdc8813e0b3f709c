match:
  # Group IDs in security_groups force replacement.
  - title: '[Bug]: EC2 instance replaced on every apply'
    repository: hashicorp/terraform-provider-aws
    case: replaced
    certainty: certain
    body: |
      ### Terraform Core Version

      1.5.5

      ### AWS Provider Version

      5.13.1

      ### Affected Resource(s)

      aws_instance

      ### Expected Behavior

      No changes on second apply

      ### Actual Behavior

      ```
        # aws_instance.vpn must be replaced
      -/+ resource "aws_instance" "vpn" {
            ~ security_groups        = [ # forces replacement
                + "sg-0a41c7e2b9d3f5a10",
              ]
            ~ vpc_security_group_ids = [
                - "sg-0a41c7e2b9d3f5a10",
              ] -> (known after apply)
      ```

      ### Relevant Error/Panic Output Snippet

      ### Terraform Configuration Files

      ```hcl
      resource "aws_instance" "vpn" {
        ami             = "ami-0c1b"
        subnet_id       = aws_subnet.pub.id
        security_groups = [aws_security_group.vpn.id]
      }
      ```

      ### Steps to Reproduce

      ### Debug Output

      ### Important Factoids

      ### Would you like to implement a fix?

      No

  # Names with a subnet.
  - title: 'groupName cannot be used with the parameter subnet'
    repository: hashicorp/terraform-provider-aws
    case: subnet
    certainty: certain
    body: |
      ### Terraform Version

      Terraform v0.11.10, provider.aws v1.46.0

      ### Affected Resource(s)

      aws_instance

      ### Terraform Configuration Files

      ```hcl
      resource "aws_instance" "app" {
        ami             = "${var.ami}"
        instance_type   = "t2.micro"
        subnet_id       = "${aws_subnet.private.id}"
        security_groups = ["${aws_security_group.app.name}"]
      }
      ```

      ### Actual Behavior

      * aws_instance.app: Error launching source instance: InvalidParameterCombination: The parameter groupName cannot be used with the parameter subnet

      ### Important Factoids

      I don't have a parameter called groupName. Without subnet_id it lands in the wrong VPC.

  # Config and prose alone.
  - title: 'lost my server data because terraform recreates it each time'
    repository: hashicorp/terraform-provider-aws
    case: replaced
    certainty: likely
    body: |
      Whatever I change, even an output or an unrelated bucket, terraform terminates my game server and launches a new one. Even with no change at all. I've already pinned the AMI and put ignore_changes on user_data.

      resource "aws_instance" "mc" {
        ami = "ami-0e86e20dae9224db8"
        instance_type = "t3.large"
        subnet_id = module.vpc.public_subnets[0]
        security_groups = [
          aws_security_group.mc.id,
          "sg-04be1d77a0c3f9e21"
        ]
        lifecycle { ignore_changes = [user_data] }
      }

      Is this normal??

  - title: Bastion does not launch once it has a subnet
    body: |
      ```hcl
      resource "aws_instance" "bastion" {
        ami             = var.ami
        instance_type   = "t3.micro"
        subnet_id       = aws_subnet.public.id
        security_groups = [aws_security_group.ssh.name]
      }
      ```

      ```
      Error: creating EC2 Instance: operation error EC2: RunInstances, https response error StatusCode: 400, RequestID: 5e1f, api error InvalidParameterCombination: The parameter groupName cannot be used with the parameter subnet

        with aws_instance.bastion,
      ```

  # The IDs come from a module, and the old plan marks only the id.
  - title: 'Instance is constantly recreated'
    repository: hashicorp/terraform-provider-aws
    certainty: likely
    body: |
      ```hcl
      resource "aws_instance" "worker" {
        subnet_id       = "${module.network.private_subnet}"
        security_groups = ["${module.network.worker_group}"]
      }
      ```
      ```
      id:  "i-0abc" => <computed> (forces new resource)
      ami: "ami-0def" => "ami-0def"
      ```

  # One line of the plan.
  - title: 'EC2 machine is replaced for nothing'
    repository: hashicorp/terraform-provider-aws
    certainty: likely
    body: |
      ```
      ~ security_groups = [ # forces replacement
          + "sg-0123456789abcdef0",
        ]
      ```

silent:
  # The AMI forces replacement.
  - title: 'Instance gets recreated whenever Amazon publishes an image'
    repository: hashicorp/terraform-provider-aws
    body: |
      ```hcl
      resource "aws_instance" "box" {
        ami             = data.aws_ami.al2023.id
        security_groups = ["default"]
      }
      ```
      ```
      -/+ resource "aws_instance" "box" {
            ~ ami             = "ami-01aa" -> "ami-07bc" # forces replacement
            ~ private_ip      = "172.31.4.9" -> (known after apply)
            ~ security_groups = [
                - "default",
              ] -> (known after apply)
      ```
      Every couple of weeks my box is recreated. Can the provider leave running instances alone?

  # security_groups belongs to aws_lb.
  - title: 'NLB is replaced when adding security_groups'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform Core Version

      1.6.2

      ### AWS Provider Version

      5.22.0

      ### Affected Resource(s)

      aws_lb

      ### Expected Behavior

      In-place update like on an aws_instance

      ### Actual Behavior

      ```
      -/+ resource "aws_lb" "edge" {
            ~ security_groups = [ # forces replacement
                + "sg-09d2e4",
              ]
      ```

      ### Terraform Configuration Files

      ```hcl
      resource "aws_lb" "edge" {
        load_balancer_type = "network"
        security_groups    = [aws_security_group.edge.id]
      }
      resource "aws_instance" "target" {
        vpc_security_group_ids = [aws_security_group.target.id]
      }
      ```

      ### Would you like to implement a fix?

      No
