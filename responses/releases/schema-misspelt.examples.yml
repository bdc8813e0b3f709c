match:
  - title: An argument
    certainty: certain
    says: ['encrypted = true']
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v1.0.0

      ```
      Error: Unsupported argument

        on main.tf line 4, in resource "acme_disk" "main":
         4:   encrpyted = true

      An argument named "encrpyted" is not expected here.
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `encrypted` - (Optional)
              * `tier` - (Optional) `Basic` or `Standard`.
            docs/resources/mssql_server.md: |
              # acme_mssql_server
              ## Argument Reference
              * `name` - (Optional)
            docs/resources/mysql_database.md: |
              # acme_mysql_database
              ## Argument Reference
              * `name` - (Optional)
  - title: A resource
    says: [acme_mssql_server]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v1.0.0

      ```
      Error: Invalid resource type

      The provider acme/acme does not support resource type "acme_mssql_sever".
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `encrypted` - (Optional)
              * `tier` - (Optional) `Basic` or `Standard`.
            docs/resources/mssql_server.md: |
              # acme_mssql_server
              ## Argument Reference
              * `name` - (Optional)
            docs/resources/mysql_database.md: |
              # acme_mysql_database
              ## Argument Reference
              * `name` - (Optional)
  - title: A value in the wrong case
    certainty: likely
    says: [Standard]
    body: |
      ```
      Error: expected tier to be one of ["Basic" "Standard"], got standard

        with acme_disk.main,
        on main.tf line 4, in resource "acme_disk" "main":
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `encrypted` - (Optional)
              * `tier` - (Optional) `Basic` or `Standard`.
            docs/resources/mssql_server.md: |
              # acme_mssql_server
              ## Argument Reference
              * `name` - (Optional)
            docs/resources/mysql_database.md: |
              # acme_mysql_database
              ## Argument Reference
              * `name` - (Optional)
silent:
  - title: A sibling is no slip
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v1.0.0

      ```
      Error: Invalid resource type

      The provider acme/acme does not support resource type "acme_mysql_server".
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `encrypted` - (Optional)
              * `tier` - (Optional) `Basic` or `Standard`.
            docs/resources/mssql_server.md: |
              # acme_mssql_server
              ## Argument Reference
              * `name` - (Optional)
            docs/resources/mysql_database.md: |
              # acme_mysql_database
              ## Argument Reference
              * `name` - (Optional)
