match:
  # Misreads N as a minimum for the argument.
  - title: '[Bug]: reserved concurrency below minimum of 10, even when I set 20'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    body: |
      ### Terraform Core Version

      1.7.4

      ### AWS Provider Version

      5.40.0

      ### Affected Resource(s)

      aws_lambda_function

      ### Expected Behavior

      Function is limited.

      ### Actual Behavior

      Started with 2. The error says minimum is 10, so I tried 10 and 20. Same thing. Account is a week old.

      ### Relevant Error/Panic Output Snippet

      ```shell
      ╷
      │ Error: setting Lambda Function (thumbs) concurrency: operation error Lambda:
      │ PutFunctionConcurrency, https response error StatusCode: 400,
      │ InvalidParameterValueException: Specified ReservedConcurrentExecutions for
      │ function decreases account's UnreservedConcurrentExecution below its minimum
      │ value of [10].
      ╵
      ```

      ### Terraform Configuration Files

      ```hcl
      resource "aws_lambda_function" "thumbs" {
        function_name                  = "thumbs"
        reserved_concurrent_executions = 20
      }
      ```

      ### Would you like to implement a fix?

      No

  # Reservation from a variable; reduced quota.
  - title: 'lambda deploy fails in ap-south-2 only'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    body: |
      Rolling our stack out to one more region.

      [2024-10-02T13:20:07.114Z] Error: error setting Lambda Function (queue-drain) concurrency: InvalidParameterValueException: Specified ReservedConcurrentExecutions for function decreases account's UnreservedConcurrentExecution below its minimum value of [50].

      variable "drain_limit" { default = 1 }

      resource "aws_lambda_function" "drain" {
        function_name = "queue-drain"
        reserved_concurrent_executions = var.drain_limit
      }

      It's ONE execution. There are no other functions in that region. Function is left tainted each time.

silent:
  # The quota has room.
  - title: '[Bug]: concurrency error though the account has room'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform Core Version

      1.8.0

      ### AWS Provider Version

      5.45.0

      ### Affected Resource(s)

      aws_lambda_function

      ### Expected Behavior

      _No response_

      ### Actual Behavior

      ```
      $ aws lambda get-account-settings --region eu-west-1 --query AccountLimit
      { "ConcurrentExecutions": 3000, "UnreservedConcurrentExecutions": 2750 }
      ```
      Reserving 5 with the CLI in that account and region works.

      ### Relevant Error/Panic Output Snippet

      ```shell
      Error: setting Lambda Function (mailer) concurrency: InvalidParameterValueException: Specified ReservedConcurrentExecutions for function decreases account's UnreservedConcurrentExecution below its minimum value of [100].
      ```

      ### Terraform Configuration Files

      ```hcl
      resource "aws_lambda_function" "mailer" {
        reserved_concurrent_executions = 5
      }
      ```

      ### Steps to Reproduce

      _No response_

      ### Debug Output

      _No response_

      ### Important Factoids

      _No response_

      ### Would you like to implement a fix?

      No

  # Provisioned concurrency.
  - title: 'provisioned concurrency config fails'
    repository: hashicorp/terraform-provider-aws
    body: |
      ```hcl
      resource "aws_lambda_provisioned_concurrency_config" "warm" {
        function_name                     = aws_lambda_alias.live.function_name
        qualifier                         = aws_lambda_alias.live.name
        provisioned_concurrent_executions = 3
      }
      ```
      ```
      Error: creating Lambda Provisioned Concurrency Config (api,live): InvalidParameterValueException: Specified ConcurrentExecutions for function decreases account's UnreservedConcurrentExecution below its minimum value of [10].
      ```
      The function has no reservation. aws 5.31

  # CloudFormation's error, which no Terraform argument fixes.
  - title: 'Stack rolls back'
    repository: example/serverless-alarms
    body: |
      ```
      Resource handler returned message: "Specified ReservedConcurrentExecutions for function decreases account's UnreservedConcurrentExecution below its minimum value of [10]. (Service: Lambda, Status Code: 400)"
      ```
