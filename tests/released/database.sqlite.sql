-- A dump of what the service wrote at c649d64. Never change it.
BEGIN TRANSACTION;
CREATE TABLE caught_up (
	guid TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (guid)
);
CREATE TABLE chores (
	name TEXT NOT NULL, 
	started_at DOUBLE DEFAULT '0' NOT NULL, 
	covered_until DOUBLE, 
	PRIMARY KEY (name)
);
INSERT INTO "chores" VALUES('live:catch-up',1.79828067108450460431e+09,NULL);
INSERT INTO "chores" VALUES('reactions',1.79828067108527350423e+09,NULL);
INSERT INTO "chores" VALUES('prune',1.79828067108539867398e+09,NULL);
CREATE TABLE commands (
	repository_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	comment_id BIGINT NOT NULL, 
	refusal TEXT, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (repository_id, number, comment_id)
);
INSERT INTO "commands" VALUES(1007,1,4294967302,'no response has the id ''no-such-id''. Check its spelling',1.79828067125947499275e+09);
CREATE TABLE failed_jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	lane TEXT NOT NULL, 
	lock TEXT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	failed_at DOUBLE NOT NULL, 
	description TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	payload TEXT NOT NULL
);
INSERT INTO "failed_jobs" VALUES(1,'live:1008:1007','live:1007#2',1.79828067151104211808e+09,1.79828067154170179371e+09,'example/terraform-provider-example#2 (issues.opened)','POST /repos/{repo}/issues/{number}/comments: 422 Server Error','{"version":1,"kind":"answer","event":"issues.opened","installation":1008,"repository_id":1007,"repository":"example/terraform-provider-example","number":2}');
CREATE TABLE firstreply_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT firstreply_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "firstreply_version" VALUES('0002');
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	lane TEXT NOT NULL, 
	lock TEXT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	failures INTEGER DEFAULT '0' NOT NULL, 
	writing INTEGER DEFAULT '0' NOT NULL, 
	payload TEXT NOT NULL
);
INSERT INTO "jobs" VALUES(5,'live:1008:1007','live:1007#3',1.79828067164172530172e+09,1.79828067302020454406e+09,6,0,'{"version":1,"kind":"answer","event":"issues.opened","installation":1008,"repository_id":1007,"repository":"example/terraform-provider-example","number":3,"opened":{"title":"Cannot create a Linux VM","body":"terraform apply fails:\n\n```\nError: - the provided ssh-ed25519 SSH key is not supported. Only RSA SSH keys are supported by Azure\n```\n","author":"reporter","association":"NONE","by_bot":false,"labels":[]}}');
CREATE TABLE pacing (
	installation BIGINT NOT NULL, 
	held_until DOUBLE DEFAULT '0' NOT NULL, 
	next_turn DOUBLE DEFAULT '0' NOT NULL, 
	next_write DOUBLE DEFAULT '0' NOT NULL, 
	writes BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (installation)
);
INSERT INTO "pacing" VALUES(1008,0.0,1.79828067248871445657e+09,1.79828067152992510796e+09,5);
CREATE TABLE recent_writes (
	installation BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	written_at DOUBLE NOT NULL, 
	PRIMARY KEY (installation, number)
);
INSERT INTO "recent_writes" VALUES(1008,1,1.79828067116277074809e+09);
INSERT INTO "recent_writes" VALUES(1008,2,1.7982806711794018746e+09);
INSERT INTO "recent_writes" VALUES(1008,3,1.79828067118585395813e+09);
INSERT INTO "recent_writes" VALUES(1008,4,1.7982806712745759487e+09);
INSERT INTO "recent_writes" VALUES(1008,5,1.79828067152986502646e+09);
CREATE TABLE replies (
	repository_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	comment_id BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	look_at DOUBLE, 
	thumbs_up INTEGER DEFAULT '0' NOT NULL, 
	thumbs_down INTEGER DEFAULT '0' NOT NULL, 
	deleted INTEGER DEFAULT '0' NOT NULL, 
	edited INTEGER DEFAULT '0' NOT NULL, 
	labels_removed INTEGER DEFAULT '0' NOT NULL, 
	closed_by_reporter INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (repository_id, number)
);
INSERT INTO "replies" VALUES(1007,1,4294967298,1.79828067115995693207e+09,1.79828068615995693207e+09,0,0,0,0,0,0);
CREATE TABLE reply_responses (
	repository_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	response TEXT NOT NULL, 
	checked DATE, 
	wrong INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (repository_id, number, response)
);
INSERT INTO "reply_responses" VALUES(1007,1,'azure-ssh-key-ed25519','2026-12-25',0);
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	installation BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(1007,'example/terraform-provider-example',1008);
INSERT INTO "repositories" VALUES(1009,'example/other',1008);
CREATE TABLE shadowed (
	repository_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	response TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (repository_id, number, response)
);
INSERT INTO "shadowed" VALUES(1009,1,'azure-ssh-key-ed25519',1.79828067141062593456e+09);
CREATE INDEX jobs_due ON jobs (lane, due_at);
CREATE INDEX jobs_lock ON jobs (lock);
CREATE INDEX ix_replies_look_at ON replies (look_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('jobs',5);
INSERT INTO "sqlite_sequence" VALUES('failed_jobs',1);
COMMIT;
