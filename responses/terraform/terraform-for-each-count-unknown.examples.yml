match:
  # toset of new ARNs.
  - title: '[Bug]: policy attachments fail on a clean workspace'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['for_each']
    body: |
      ### Terraform Core Version

      1.5.7

      ### AWS Provider Version

      5.17.0

      ### Affected Resource(s)

      aws_iam_role_policy_attachment

      ### Expected Behavior

      Two attachments. It's obviously two, they're listed right there.

      ### Actual Behavior

      Works in dev where I added things one by one, fails in the new workspace.

      ### Relevant Error/Panic Output Snippet

      ```shell
      ╷
      │ Error: Invalid for_each argument
      │
      │   on iam.tf line 31, in resource "aws_iam_role_policy_attachment" "task":
      │
      │ The "for_each" set includes values derived from resource attributes that
      │ cannot be determined until apply, and so Terraform cannot determine the full
      │ set of keys that will identify the instances of this resource.
      │
      │ When working with unknown values in for_each, it's better to define the map
      │ keys statically in your configuration and place apply-time results only in
      │ the map values.
      ╵
      ```

      ### Terraform Configuration Files

      ```hcl
      resource "aws_iam_role_policy_attachment" "task" {
        for_each   = toset([aws_iam_policy.s3.arn, aws_iam_policy.sqs.arn])
        role       = aws_iam_role.task.name
        policy_arn = each.value
      }
      ```

      ### Would you like to implement a fix?

      No

  # count from an ID not yet created.
  - title: 'optional diagnostics in my module gives Invalid count argument'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['count']
    body: |
      In my own module:
      ```hcl
      resource "azurerm_monitor_diagnostic_setting" "this" {
        count                      = var.workspace_id != null ? 1 : 0
        log_analytics_workspace_id = var.workspace_id
      }
      ```
      called with `workspace_id = azurerm_log_analytics_workspace.main.id`.

      > Error: Invalid count argument
      >
      > The "count" value depends on resource attributes that cannot be determined
      > until apply, so Terraform cannot predict how many instances will be created.
      > To work around this, use the -target argument to first apply only the
      > resources that the count depends on.

      I already added depends_on to the workspace and it made no difference. Our pipeline can't do -target. Is there another way?

  # Caller's depends_on postpones data sources.
  - title: 'Invalid count argument in node group submodule'
    repository: terraform-aws-modules/terraform-aws-eks
    certainty: likely
    says: ['count']
    body: |
      ## Description

      Fresh deployment fails in plan. Nothing in my inputs is dynamic.

      ## Reproduction Code [Required]

      ```hcl
      module "eks" {
        source     = "terraform-aws-modules/eks/aws"
        version    = "~> 21.0"
        name       = "demo"
        eks_managed_node_groups = { default = {} }
        depends_on = [module.vpc]
      }
      ```

      ## Actual behavior

      ```
      ╷
      │ Error: Invalid count argument
      │
      │   on .terraform/modules/eks/modules/eks-managed-node-group/main.tf line 2, in data "aws_partition" "current":
      │    2:   count = var.create && var.partition == "" ? 1 : 0
      │
      │ The "count" value depends on resource attributes that cannot be determined until apply, so Terraform cannot predict
      │ how many instances will be created. To work around this, use the -target argument to first apply only the resources
      │ that the count depends on.
      ╵
      ```

  # The wording of Terraform 0.11.
  - title: 'First plan fails in an empty account'
    repository: hashicorp/terraform
    says: ['how many instances']
    body: |
      ```
      * aws_route_table_association.private: aws_route_table_association.private: value of 'count' cannot be computed
      ```

  # Cut off before the explanation.
  - title: 'Cannot attach the new policies'
    repository: hashicorp/terraform-provider-aws
    certainty: likely
    body: |
      ```
      Error: Invalid for_each argument

        on iam.tf line 4, in resource "aws_iam_role_policy_attachment" "app":
         4:   for_each = toset(local.policy_arns)
          ├────────────────
          │ local.policy_arns will be known only after apply
      ```

silent:
  # Sensitive value, not unknown.
  - title: 'for_each over SSM parameter values fails'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform Core Version

      1.6.1

      ### AWS Provider Version

      5.21.0

      ### Affected Resource(s)

      data.aws_ssm_parameter

      ### Expected Behavior

      ### Actual Behavior

      The parameter is a plain StringList, nothing secret.

      ### Relevant Error/Panic Output Snippet

      ```shell
      Error: Invalid for_each argument

        on routes.tf line 2, in resource "aws_route" "peer":
         2:   for_each = toset(split(",", data.aws_ssm_parameter.cidrs.value))

      Sensitive values, or values derived from sensitive values, cannot be used as for_each arguments. If used, the sensitive value could be exposed as a resource instance key.
      ```

      ### Terraform Configuration Files

      ### Steps to Reproduce

      ### Debug Output

      ### Important Factoids

      ### Would you like to implement a fix?

      No

  # Reports that the provider marks a knowable attribute unknown.
  - title: 'aws_s3_bucket.bucket_regional_domain_name could be known at plan'
    repository: hashicorp/terraform-provider-aws
    body: |
      The value is a pure function of bucket name and region, both literals here, yet the provider plans it as `(known after apply)`. That makes it unusable as a key:

      ```
      Error: Invalid for_each argument

      The "for_each" map includes keys derived from resource attributes that
      cannot be determined until apply, and so Terraform cannot determine the full
      set of keys that will identify the instances of this resource.

      When working with unknown values in for_each, it's better to define the map
      keys statically in your configuration and place apply-time results only in
      the map values.
      ```

      I've restructured with static keys so I'm not blocked. The ask is for a CustomizeDiff that fills it in when the name is known.
