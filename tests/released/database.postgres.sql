-- A dump of what the service wrote at c649d64. Never change it.
CREATE TABLE public.caught_up (
    guid text NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE public.chores (
    name text NOT NULL,
    started_at double precision DEFAULT '0'::double precision NOT NULL,
    covered_until double precision
);
CREATE TABLE public.commands (
    repository_id bigint NOT NULL,
    number bigint NOT NULL,
    comment_id bigint NOT NULL,
    refusal text,
    at double precision NOT NULL
);
CREATE TABLE public.failed_jobs (
    id integer NOT NULL,
    lane text NOT NULL,
    lock text NOT NULL,
    received_at double precision NOT NULL,
    failed_at double precision NOT NULL,
    description text NOT NULL,
    reason text NOT NULL,
    payload text NOT NULL
);
CREATE SEQUENCE public.failed_jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.failed_jobs_id_seq OWNED BY public.failed_jobs.id;
CREATE TABLE public.firstreply_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.pacing (
    installation bigint NOT NULL,
    held_until double precision DEFAULT '0'::double precision NOT NULL,
    next_turn double precision DEFAULT '0'::double precision NOT NULL,
    next_write double precision DEFAULT '0'::double precision NOT NULL,
    writes bigint DEFAULT '0'::bigint NOT NULL
);
CREATE TABLE public.queue_migrations (
    name text NOT NULL
);
CREATE TABLE public.recent_writes (
    installation bigint NOT NULL,
    number bigint NOT NULL,
    written_at double precision NOT NULL
);
CREATE TABLE public.replies (
    repository_id bigint NOT NULL,
    number bigint NOT NULL,
    comment_id bigint NOT NULL,
    at double precision NOT NULL,
    look_at double precision,
    thumbs_up integer DEFAULT 0 NOT NULL,
    thumbs_down integer DEFAULT 0 NOT NULL,
    deleted integer DEFAULT 0 NOT NULL,
    edited integer DEFAULT 0 NOT NULL,
    labels_removed integer DEFAULT 0 NOT NULL,
    closed_by_reporter integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.reply_responses (
    repository_id bigint NOT NULL,
    number bigint NOT NULL,
    response text NOT NULL,
    checked date,
    wrong integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.repositories (
    id bigint NOT NULL,
    name text NOT NULL,
    installation bigint NOT NULL
);
CREATE TABLE public.shadowed (
    repository_id bigint NOT NULL,
    number bigint NOT NULL,
    response text NOT NULL,
    at double precision NOT NULL
);
ALTER TABLE ONLY public.failed_jobs ALTER COLUMN id SET DEFAULT nextval('public.failed_jobs_id_seq'::regclass);
INSERT INTO public.chores VALUES ('reactions', 1798280679.020721, NULL);
INSERT INTO public.chores VALUES ('prune', 1798280679.032414, NULL);
INSERT INTO public.chores VALUES ('live:catch-up', 1798280679.028459, 1798280679);
INSERT INTO public.commands VALUES (1007, 1, 4294967302, 'no response has the id ''no-such-id''. Check its spelling', 1798280679.349764);
INSERT INTO public.failed_jobs VALUES (1, 'live:1008:1007', 'live:1007#2', 1798280679.595436, 1798280679.633454, 'example/terraform-provider-example#2 (issues.opened)', 'POST /repos/{repo}/issues/{number}/comments: 422 Server Error', '{"version":1,"kind":"answer","event":"issues.opened","installation":1008,"repository_id":1007,"repository":"example/terraform-provider-example","number":2}');
INSERT INTO public.firstreply_version VALUES ('0002');
INSERT INTO public.pacing VALUES (1008, 0, 1798280680.6537862, 1798280679.6280792, 5);
INSERT INTO public.queue_migrations VALUES ('00.00.00_01_initial.sql');
INSERT INTO public.queue_migrations VALUES ('00.05.00_01_drop_started_at_column.sql');
INSERT INTO public.queue_migrations VALUES ('00.05.00_02_drop_started_at_column.sql');
INSERT INTO public.queue_migrations VALUES ('00.05.00_03_drop_procrastinate_version_table.sql');
INSERT INTO public.queue_migrations VALUES ('00.06.00_01_fix_procrastinate_fetch_job.sql');
INSERT INTO public.queue_migrations VALUES ('00.07.01_01_fix_trigger_status_events_insert.sql');
INSERT INTO public.queue_migrations VALUES ('00.08.01_01_add_queueing_lock_column.sql');
INSERT INTO public.queue_migrations VALUES ('00.10.00_01_close_fetch_job_race_condition.sql');
INSERT INTO public.queue_migrations VALUES ('00.10.00_02_add_defer_job_function.sql');
INSERT INTO public.queue_migrations VALUES ('00.11.00_03_add_procrastinate_periodic_defers.sql');
INSERT INTO public.queue_migrations VALUES ('00.12.00_01_add_foreign_key_index.sql');
INSERT INTO public.queue_migrations VALUES ('00.14.00_01_add_locks_to_periodic_defer.sql');
INSERT INTO public.queue_migrations VALUES ('00.15.02_01_fix_procrastinate_defer_periodic_job.sql');
INSERT INTO public.queue_migrations VALUES ('00.16.00_01_add_finish_job_and_retry_job_functions.sql');
INSERT INTO public.queue_migrations VALUES ('00.17.00_01_add_trigger_on_job_deletion.sql');
INSERT INTO public.queue_migrations VALUES ('00.17.00_02_delete_finished_jobs.sql');
INSERT INTO public.queue_migrations VALUES ('00.17.00_03_add_checks_to_finish_job.sql');
INSERT INTO public.queue_migrations VALUES ('00.17.00_04_add_checks_to_retry_job.sql');
INSERT INTO public.queue_migrations VALUES ('00.18.01_01_fix_finish_job_compat_issue.sql');
INSERT INTO public.queue_migrations VALUES ('00.19.00_01_add_index_on_procrastinate_jobs.sql');
INSERT INTO public.queue_migrations VALUES ('00.22.00_01_add_kwargs_to_defer_periodic_job.sql');
INSERT INTO public.queue_migrations VALUES ('00.23.00_01_null_locks_excluded.sql');
INSERT INTO public.queue_migrations VALUES ('01.00.00_01_remove_old_finish_job_function.sql');
INSERT INTO public.queue_migrations VALUES ('01.01.01_01_job_id_bigint.sql');
INSERT INTO public.queue_migrations VALUES ('02.00.03_01_add_job_priority.sql');
INSERT INTO public.queue_migrations VALUES ('02.05.00_01_add_periodic_job_priority.sql');
INSERT INTO public.queue_migrations VALUES ('02.06.00_01_add_cancel_states.sql');
INSERT INTO public.queue_migrations VALUES ('02.08.00_01_add_additional_params_to_retry_job.sql');
INSERT INTO public.queue_migrations VALUES ('02.14.01_01_add_indexes_for_fetch_job.sql');
INSERT INTO public.queue_migrations VALUES ('03.00.00_01_pre_cancel_notification.sql');
INSERT INTO public.queue_migrations VALUES ('03.00.00_50_post_cancel_notification.sql');
INSERT INTO public.queue_migrations VALUES ('03.01.00_01_pre_add_heartbeat.sql');
INSERT INTO public.queue_migrations VALUES ('03.01.00_50_post_add_heartbeat.sql');
INSERT INTO public.queue_migrations VALUES ('03.02.00_01_pre_batch_defer_jobs.sql');
INSERT INTO public.queue_migrations VALUES ('03.02.00_50_post_batch_defer_jobs.sql');
INSERT INTO public.queue_migrations VALUES ('03.03.00_01_pre_priority_lock_fetch_job.sql');
INSERT INTO public.queue_migrations VALUES ('03.04.00_01_pre_add_retry_failed_job_procedure.sql');
INSERT INTO public.queue_migrations VALUES ('03.04.00_50_post_add_retry_failed_job_procedure.sql');
INSERT INTO public.recent_writes VALUES (1008, 1, 1798280679.160409);
INSERT INTO public.recent_writes VALUES (1008, 2, 1798280679.195154);
INSERT INTO public.recent_writes VALUES (1008, 3, 1798280679.208643);
INSERT INTO public.recent_writes VALUES (1008, 4, 1798280679.372096);
INSERT INTO public.recent_writes VALUES (1008, 5, 1798280679.628019);
INSERT INTO public.replies VALUES (1007, 1, 4294967298, 1798280679.155592, 1798280694.155592, 0, 0, 0, 0, 0, 0);
INSERT INTO public.reply_responses VALUES (1007, 1, 'azure-ssh-key-ed25519', '2026-12-25', 0);
INSERT INTO public.repositories VALUES (1007, 'example/terraform-provider-example', 1008);
INSERT INTO public.repositories VALUES (1009, 'example/other', 1008);
INSERT INTO public.shadowed VALUES (1009, 1, 'azure-ssh-key-ed25519', 1798280679.498451);
SELECT pg_catalog.setval('public.failed_jobs_id_seq', 1, true);
ALTER TABLE ONLY public.caught_up
    ADD CONSTRAINT caught_up_pkey PRIMARY KEY (guid);
ALTER TABLE ONLY public.chores
    ADD CONSTRAINT chores_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.commands
    ADD CONSTRAINT commands_pkey PRIMARY KEY (repository_id, number, comment_id);
ALTER TABLE ONLY public.failed_jobs
    ADD CONSTRAINT failed_jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.firstreply_version
    ADD CONSTRAINT firstreply_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.pacing
    ADD CONSTRAINT pacing_pkey PRIMARY KEY (installation);
ALTER TABLE ONLY public.queue_migrations
    ADD CONSTRAINT queue_migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.recent_writes
    ADD CONSTRAINT recent_writes_pkey PRIMARY KEY (installation, number);
ALTER TABLE ONLY public.replies
    ADD CONSTRAINT replies_pkey PRIMARY KEY (repository_id, number);
ALTER TABLE ONLY public.reply_responses
    ADD CONSTRAINT reply_responses_pkey PRIMARY KEY (repository_id, number, response);
ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shadowed
    ADD CONSTRAINT shadowed_pkey PRIMARY KEY (repository_id, number, response);
CREATE INDEX ix_replies_look_at ON public.replies USING btree (look_at);
INSERT INTO public.procrastinate_jobs (id, queue_name, task_name, priority, lock, queueing_lock, args, status, scheduled_at, attempts, abort_requested, worker_id) VALUES (5, 'live:1008:1007', 'firstreply.v1', 0, 'live:1007#3', NULL, '{"payload": "{\"version\":1,\"kind\":\"answer\",\"event\":\"issues.opened\",\"installation\":1008,\"repository_id\":1007,\"repository\":\"example/terraform-provider-example\",\"number\":3,\"opened\":{\"title\":\"Cannot create a Linux VM\",\"body\":\"terraform apply fails:\\n\\n```\\nError: - the provided ssh-ed25519 SSH key is not supported. Only RSA SSH keys are supported by Azure\\n```\\n\",\"author\":\"reporter\",\"association\":\"NONE\",\"by_bot\":false,\"labels\":[]}}", "failures": 6, "received_at": 1798280679.7347605}', 'todo', '2026-12-26 10:24:41.166279+00', 6, false, NULL);
SELECT pg_catalog.setval('public.procrastinate_jobs_id_seq', 5, true);
CREATE INDEX firstreply_jobs_lock ON procrastinate_jobs (lock);
