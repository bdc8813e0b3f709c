match:
  # aws_eip.vpc on v6.
  - title: '[Bug]: EIP stopped validating overnight'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['vpc', '`domain = "vpc"`']
    body: |
      ### Terraform and AWS Provider Version

      Terraform v1.12.2
      + provider registry.terraform.io/hashicorp/aws v6.0.0

      ### Affected Resource(s) or Data Source(s)

      aws_eip

      ### Expected Behavior

      No changes.

      ### Actual Behavior

      No commits for three weeks and the drift job is red.

      ### Relevant Error/Panic Output

      ```shell
      ╷
      │ Error: Unsupported argument
      │
      │   on nat.tf line 23, in resource "aws_eip" "nat":
      │   23:   vpc = true
      │
      │ An argument named "vpc" is not expected here.
      ╵
      ```

      ### Sample Terraform Configuration

      <details open>
      <summary>Click to expand configuration</summary>

      ```hcl
      resource "aws_eip" "nat" {
        count = 2
        vpc   = true
      }
      ```
      </details>

      ### Would you like to implement a fix?

      No

  # Removed launch template block inside a third-party module.
  - title: 'Unsupported block type in a module I did not touch'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['elastic_gpu_specifications']
    body: |
      We use the eks module 19.21 and don't use GPUs anywhere.

      ```
      2025-03-11T08:14:52.3310457Z ╷
      2025-03-11T08:14:52.3311070Z │ Error: Unsupported block type
      2025-03-11T08:14:52.3311683Z │
      2025-03-11T08:14:52.3312296Z │   on .terraform/modules/eks/modules/eks-managed-node-group/main.tf line 104, in resource "aws_launch_template" "this":
      2025-03-11T08:14:52.3312909Z │  104:   dynamic "elastic_gpu_specifications" {
      2025-03-11T08:14:52.3313522Z │
      2025-03-11T08:14:52.3314135Z │ Blocks of type "elastic_gpu_specifications" are not expected here.
      2025-03-11T08:14:52.3314748Z ╵
      ```

      Works on my colleague's machine, fails in CI where we don't keep the lock file. Cleared the cache already. Please help, this blocks a release.

  # aws_db_instance.name on v5.
  - title: 'RDS example from my course does not work'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['name', '`db_name`']
    body: |
      resource "aws_db_instance" "default" {
      allocated_storage = 10
      engine = "mysql"
      name = "mydb"
      username = "foo"
      }

      Error: Unsupported argument on rds.tf line 23, in resource "aws_db_instance" "default": 23:   name = "mydb" An argument named "name" is not expected here.

      The instructor has exactly this and it works for him. I have terraform 1.6 and it installed hashicorp/aws v5.26.0. I am beginner sorry if dumb question

  # The error is only quoted in the title.
  - title: '"inference_accelerator" are not expected here'
    repository: hashicorp/terraform-provider-aws
    says: ['AWS provider 6.0 removed']
    body: |
      Every plan of our `aws_ecs_task_definition` has failed since Thursday.

  # The last sentence alone.
  - title: 'Node groups fail to plan'
    repository: hashicorp/terraform-provider-aws
    certainty: likely
    says: ['from `aws_launch_template`']
    body: |
      ```
      Blocks of type "elastic_gpu_specifications" are not expected here.
      ```

silent:
  # The pair is not in the table.
  - title: 'name not expected on aws_rds_cluster'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform Core Version

      1.6.0

      ### AWS Provider Version

      5.20.0

      ### Affected Resource(s)

      aws_rds_cluster

      ### Expected Behavior

      Migrating from aws_db_instance to Aurora, I kept the arguments.

      ### Relevant Error/Panic Output Snippet

      ```shell
      Error: Unsupported argument

        on db.tf line 23, in resource "aws_rds_cluster" "main":
        23:   name = "orders"

      An argument named "name" is not expected here.
      ```

      ### Terraform Configuration Files

      ```hcl
      resource "aws_rds_cluster" "main" {
        engine = "aurora-postgresql"
        name   = "orders"
      }
      ```

      ### Would you like to implement a fix?

      No

  # Knows of the removal; asks for a backport.
  - title: 'Backport AWS provider v6 support to 5.x'
    repository: terraform-aws-modules/terraform-aws-ecs
    body: |
      Provider 6 dropped `inference_accelerator`, so the 5.x line of this module dies with

      ```
      Error: Unsupported block type
        on .terraform/modules/svc/modules/service/main.tf line 612, in resource "aws_ecs_task_definition" "this":
      Blocks of type "inference_accelerator" are not expected here.
      ```

      Module 6.0 renames half of the inputs and we have 140 services. Would you accept a PR for a 5.13 that only deletes that block? We're holding the provider at 5 in the meantime.
