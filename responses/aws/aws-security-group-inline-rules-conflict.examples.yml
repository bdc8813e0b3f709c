match:
  # Inline ingress and a separate ingress rule on one group.
  - title: '[Bug]: SG rule disappears on every other apply'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['aws_security_group.db', 'ingress']
    body: |
      ### Terraform Core Version

      1.7.1

      ### AWS Provider Version

      5.35.0

      ### Affected Resource(s)

      aws_security_group_rule

      ### Expected Behavior

      Both rules stay.

      ### Actual Behavior

      Apply 1 adds the 5432 rule, apply 2 removes it, apply 3 adds it again. Took our app down twice.

      ### Terraform Configuration Files

      ```hcl
      resource "aws_security_group" "db" {
        vpc_id = var.vpc_id
        ingress {
          from_port   = 22
          to_port     = 22
          protocol    = "tcp"
          cidr_blocks = ["10.0.0.0/8"]
        }
      }
      resource "aws_security_group_rule" "app" {
        type                     = "ingress"
        security_group_id        = aws_security_group.db.id
        source_security_group_id = aws_security_group.app.id
        from_port                = 5432
        to_port                  = 5432
        protocol                 = "tcp"
      }
      ```

      ### Would you like to implement a fix?

      No

  # egress = [] with a separate egress rule.
  - title: 'plan is never empty'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['aws_security_group.lambda', 'egress']
    body: |
      I wanted to get rid of the default allow-all so I wrote this:

      ```hcl
      resource "aws_security_group" "lambda" {
        name   = "lambda"
        egress = []
      }

      resource "aws_vpc_security_group_egress_rule" "https" {
        security_group_id = aws_security_group.lambda.id
        cidr_ipv4         = "0.0.0.0/0"
        ip_protocol       = "tcp"
        from_port         = 443
        to_port           = 443
      }
      ```

      Now terraform can't make up its mind. One run it updates the group in place to take 443 out, the next it creates the rule. Nobody is editing in the console, I checked CloudTrail. Provider 6.2.

  # The newer rule resources came with 4.56.0.
  - title: 'SSH rule disappears on every second apply'
    repository: hashicorp/terraform-provider-aws
    says: ['resource "aws_security_group_rule"']
    never_says: ['aws_vpc_security_group']
    body: |
      provider registry.terraform.io/hashicorp/aws v3.74.0

      ```hcl
      resource "aws_security_group" "jump" {
        ingress {
          from_port = 443
          to_port   = 443
          protocol  = "tcp"
        }
      }
      resource "aws_security_group_rule" "ssh" {
        type              = "ingress"
        security_group_id = aws_security_group.jump.id
      }
      ```

  # An empty list claims every rule too.
  - title: 'Second apply takes the database rule away'
    repository: hashicorp/terraform-provider-aws
    says: ['Delete every inline `ingress`', '`ingress = []`']
    body: |
      ```hcl
      resource "aws_security_group" "db" {
        name    = "db"
        ingress = []
      }
      resource "aws_vpc_security_group_ingress_rule" "app" {
        security_group_id = aws_security_group.db.id
      }
      ```

silent:
  # The separate rule targets another group.
  - title: 'Perpetual diff on security group rule'
    repository: hashicorp/terraform-provider-aws
    body: |
      ```hcl
      resource "aws_security_group" "alb" {
        ingress {
          from_port   = 443
          to_port     = 443
          protocol    = "tcp"
          cidr_blocks = ["0.0.0.0/0"]
        }
      }
      resource "aws_security_group" "svc" {}

      resource "aws_vpc_security_group_ingress_rule" "from_alb" {
        security_group_id            = aws_security_group.svc.id
        referenced_security_group_id = aws_security_group.alb.id
        ip_protocol                  = "-1"
      }
      ```
      Each plan shows `referenced_security_group_id = "123456789012/sg-0f1" -> "sg-0f1"` and it never settles. We have skip_requesting_account_id on.

  # Inline egress, separate ingress: directions differ.
  - title: 'Ingress rule keeps getting removed'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform CLI and Terraform AWS Provider Version

      Terraform 1.1.9, aws 4.15

      ### Terraform Configuration Files

      ```hcl
      resource "aws_security_group" "ssh" {
        egress {
          from_port   = 0
          to_port     = 0
          protocol    = "-1"
          cidr_blocks = ["0.0.0.0/0"]
        }
      }
      resource "aws_security_group_rule" "ssh" {
        type              = "ingress"
        security_group_id = aws_security_group.ssh.id
        from_port         = 22
        to_port           = 22
        protocol          = "tcp"
        cidr_blocks       = ["0.0.0.0/0"]
      }
      ```

      ### Actual Behavior

      The port 22 rule vanishes a few minutes after each apply and the next plan wants to add it back. This is a company account managed by Control Tower.
