BEGIN TRANSACTION;
CREATE TABLE accepted_words (
	language TEXT NOT NULL, 
	word TEXT NOT NULL, 
	CONSTRAINT pk_accepted_words PRIMARY KEY (language, word)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE audit (
	id INTEGER NOT NULL, 
	actor INTEGER, 
	chat INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_audit PRIMARY KEY (id)
);
INSERT INTO "audit" VALUES(1841681616214555375,1000,0,'load','animals (4)',1.80468000003899717333e+09);
INSERT INTO "audit" VALUES(1841681616245168879,1000,0,'ban','16e5fd6de040537f67a348a1f203bf59',1.80468000004199695587e+09);
CREATE TABLE bans (
	player_hash TEXT NOT NULL, 
	CONSTRAINT pk_bans PRIMARY KEY (player_hash)
);
INSERT INTO "bans" VALUES('16e5fd6de040537f67a348a1f203bf59');
CREATE TABLE blocked_words (
	chat INTEGER NOT NULL, 
	list_name TEXT NOT NULL, 
	word TEXT NOT NULL, 
	CONSTRAINT pk_blocked_words PRIMARY KEY (chat, list_name, word)
);
CREATE TABLE cards (
	chat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	topic INTEGER NOT NULL, 
	speech TEXT NOT NULL, 
	posted DOUBLE NOT NULL, 
	CONSTRAINT pk_cards PRIMARY KEY (chat, name)
);
CREATE TABLE challenges (
	token TEXT NOT NULL, 
	sender INTEGER NOT NULL, 
	language TEXT NOT NULL, 
	word TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_challenges PRIMARY KEY (token)
);
INSERT INTO "challenges" VALUES('c1d32a3af4d46b0a18e8',1,'en','plumb',1.80468000003399753564e+09);
CREATE TABLE chat_groups (
	id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	language TEXT, 
	default_list INTEGER, 
	moved_to INTEGER, timezone TEXT, recap TEXT, topic INTEGER, tidy BOOLEAN, games TEXT, season DOUBLE, listens BOOLEAN, told_of_privacy BOOLEAN, 
	CONSTRAINT pk_chat_groups PRIMARY KEY (id)
);
INSERT INTO "chat_groups" VALUES(-100,'Club 100',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE clues (
	version INTEGER NOT NULL, 
	page INTEGER NOT NULL, 
	entries TEXT NOT NULL, 
	CONSTRAINT pk_clues PRIMARY KEY (version, page), 
	CONSTRAINT fk_clues_version FOREIGN KEY(version) REFERENCES word_versions (id) ON DELETE CASCADE
);
INSERT INTO "clues" VALUES(1841681616206396143,4,'camel	has a hump');
INSERT INTO "clues" VALUES(1841681616206396143,217,'llama	spits');
INSERT INTO "clues" VALUES(1841681616206396143,3510,'zebra	has stripes');
INSERT INTO "clues" VALUES(1841681616206396143,3892,'otter	swims on its back');
CREATE TABLE dailies (
	slot TEXT NOT NULL, 
	day TEXT NOT NULL, 
	setup TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	identity TEXT NOT NULL, 
	CONSTRAINT pk_dailies PRIMARY KEY (slot)
);
INSERT INTO "dailies" VALUES('daily:2027-03-10:wordle:ru','2027-03-10','{"secret":"собор","alphabet":{"language":"ru","letters":"абвгдежзийклмнопрстуфхцчшщъыьэюя"},"hard":false,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','собор','');
INSERT INTO "dailies" VALUES('daily:2027-03-10:sudoku:','2027-03-10','{"puzzle":"7.3.25........4.5...27....312......79...3...63......488....62...1.9........17.6.4","solution":"793825461681394752542761893128649537974538126365217948837456219416982375259173684","level":"medium","entered":"","struck":[],"number":0,"notes":[]}','','1215caaad84b8169ae65753d');
CREATE TABLE daily_tries (
	player_hash TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	started DOUBLE NOT NULL, 
	CONSTRAINT pk_daily_tries PRIMARY KEY (player_hash, slot)
);
INSERT INTO "daily_tries" VALUES('3eb64b200725a0b71ab2c44ba0705a95','daily:2027-03-10:wordle:ru',1.80468000002499818802e+09);
INSERT INTO "daily_tries" VALUES('3eb64b200725a0b71ab2c44ba0705a95','daily:2027-03-10:sudoku:',1.80468000002699804308e+09);
CREATE TABLE decks (
	owner INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	dealt TEXT NOT NULL, 
	CONSTRAINT pk_decks PRIMARY KEY (owner, name)
);
INSERT INTO "decks" VALUES(1,'wordle:en','abate');
INSERT INTO "decks" VALUES(1,'hangman:en','engagement');
INSERT INTO "decks" VALUES(0,'wordle:ru','собор');
INSERT INTO "decks" VALUES(-100,'hangman:en','transport');
INSERT INTO "decks" VALUES(-100,'wordle:en','mumps');
INSERT INTO "decks" VALUES(3,'hangman:1841681616214447855','zebra');
CREATE TABLE drafts (
	id INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY (id)
);
CREATE TABLE dropped_words (
	word_list INTEGER NOT NULL, 
	word TEXT NOT NULL, 
	CONSTRAINT pk_dropped_words PRIMARY KEY (word_list, word)
);
CREATE TABLE games (
	id INTEGER NOT NULL, 
	chat INTEGER NOT NULL, 
	topic INTEGER NOT NULL, 
	owner INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	terms TEXT NOT NULL, 
	setup TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	notes TEXT NOT NULL, 
	word_version INTEGER, 
	ticking BOOLEAN NOT NULL, 
	touched DOUBLE NOT NULL, 
	ended DOUBLE, 
	CONSTRAINT pk_games PRIMARY KEY (id)
);
INSERT INTO "games" VALUES(1841681614966805231,1,0,1,'wordle','',2,'{"again":"/wordle en","language":"en","secret":"crane","started":1804680000.001}','{"secret":"crane","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"hard":false,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","crane",[],1,0]
','{"points":{"1":45}}',NULL,0,1.80468000000199985501e+09,1.80468000000199985501e+09);
INSERT INTO "games" VALUES(1841681615028286191,1,0,1,'wordle','',2,'{"again":"/wordle hard en","language":"en","secret":"abate","started":1804680000.0029998}','{"secret":"abate","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"hard":true,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","fuzzy",[],1,0]
','{}',NULL,0,1.80468000000399971007e+09,NULL);
INSERT INTO "games" VALUES(1841681615046484719,1,0,1,'hangman','',3,'{"again":"/hangman en","language":"en","secret":"engagement","started":1804680000.0049996}','{"secret":"engagement","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"level":"","shared":false,"clue":"","spelling":"","clue_shown":false}','["guess","e",[],1,0]
["meaning","a mutual promise to marry",[],1,0]
','{"hints":{"1":1},"hint":{"data":{},"moves":[{"action":"meaning","text":"a mutual promise to marry"}]},"hinted":1648312401,"stage":1,"paid":{"1648312401":1}}',NULL,0,1.80468000000699949261e+09,NULL);
INSERT INTO "games" VALUES(1841681615068475119,1,0,1,'guessme','',2,'{"again":"/guessme 5 en","language":"en","started":1804680000.0079994}','{"alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"length":5}','["ask","e",[13048],0,0]
["answer","e",[],1,0]
["ask","a",[7310],0,0]
','{}',NULL,0,1.80468000000899934766e+09,NULL);
INSERT INTO "games" VALUES(1841681615335458543,1,0,1,'sudoku','',5,'{"again":"/sudoku easy","identity":"1e35931fdecb4034a8412090","started":1804680000.0099993}','{"puzzle":".4...6....52.7.69.9.7.2..1..29761.....6.3.1.....89476..8..4.9.1.93.5.84....2...5.","solution":"348916275152478693967325418829761534476532189531894762785643921293157846614289357","level":"easy","entered":"","struck":[],"number":0,"notes":[]}','["hint","",[19,6],1,0]
','{"hints":{"1":2},"hint":{"data":{"steps":[{"technique":"hidden_single","place":[[3,9]],"cells":[3],"digits":[9],"units":[19]}],"tells":[".4...6....52.7.69.967.2..1..29761.....6.3.1.....89476..8..4.9.1.93.5.84....2...5. (3, 9)"]},"stages":3,"moves":[{"action":"hint","numbers":[3,9]}],"charged":1},"hinted":4248365490,"stage":1,"paid":{"0":3,"-1588227352":1,"4248365490":1,"-1514718685":1}}',NULL,0,1.80468000001399898534e+09,NULL);
INSERT INTO "games" VALUES(1841681615388851951,1,0,1,'snake','',2,'{"again":"/snake","started":1804680000.014999}','{"size":8,"live":false}','["fruit","",[22],0,0]
["step","u",[],1,0]
["step","r",[],1,0]
','{}',NULL,0,1.8046800000159988404e+09,NULL);
INSERT INTO "games" VALUES(1841681615426512623,1,0,1,'queens','',2,'{"again":"/queens","started":1804680000.0169988}','{"solution":[2,14,17,31,36,40,51,61],"givens":[36,40,51]}','["place","",[31],1,0]
','{"hints":{"1":1},"hint":{"data":{"reason":"trial","square":"h4","line":{"kind":"row","name":"4"},"rivals":[{"square":"b4","forced":["h1"],"line":{"kind":"row","name":"3"}}]},"moves":[{"action":"place","numbers":[31]}]},"stage":1,"paid":{"0":1}}',NULL,0,1.80468000001799869537e+09,NULL);
INSERT INTO "games" VALUES(1841681615586240239,1,0,1,'magic','',2,'{"again":"/magic","started":1804680000.0189986}','{"size":4,"solution":[13,3,10,8,2,16,5,11,7,9,4,14,12,6,15,1],"givens":[0,3,10,8,0,0,0,11,0,0,4,0,0,0,0,0]}','["write","",[0,13],1,0]
','{"hints":{"1":1},"hint":{"data":{"reason":"last","square":"a1","number":13,"clues":[{"line":{"kind":"row","name":"1"},"need":13,"ways":[[13]]}]},"moves":[{"action":"write","numbers":[0,13]}]},"stage":1,"paid":{"0":1}}',NULL,0,1.80468000001999855043e+09,NULL);
INSERT INTO "games" VALUES(1841681615606994671,1,0,1,'tour','',2,'{"again":"/tour","started":1804680000.0209985}','{"size":6,"solution":[16,20,33,29,21,25,12,1,14,6,2,10,23,34,26,30,19,32,24,13,0,8,4,17,28,15,11,3,7,18,31,27,35,22,9,5],"blocked":[],"given":6}','["jump","",[1],1,0]
','{"hints":{"1":1},"hint":{"data":{"reason":"fewest","square":"b1","exits":2},"moves":[{"action":"jump","numbers":[1]}]},"stage":1,"paid":{"0":1}}',NULL,0,1.80468000002199840548e+09,NULL);
INSERT INTO "games" VALUES(1841681615628042991,1,0,1,'knight','',2,'{"again":"/knight","started":1804680000.0229983}','{"size":8,"solution":[59,42,27,10,20,3,9],"blocked":[0,1,2,4,6,7,19,25,26,32,33,34,35,38,40,44,45,48,50,57,58],"given":0}','["jump","",[42],1,0]
','{"hints":{"1":1},"hint":{"data":{"reason":"nearer","square":"c6","left":5,"undo":1},"moves":[{"action":"jump","numbers":[42]}]},"stage":1,"paid":{"0":1}}',NULL,0,1.80468000002399826045e+09,NULL);
INSERT INTO "games" VALUES(1841681615736000239,2,0,2,'wordle','daily:2027-03-10:wordle:ru',2,'{"again":"/wordle ru","language":"ru","secret":"собор","started":1804680000.0249982}','{"secret":"собор","alphabet":{"language":"ru","letters":"абвгдежзийклмнопрстуфхцчшщъыьэюя"},"hard":false,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","книга",[],2,0]
','{}',NULL,0,1.80468000002599811551e+09,NULL);
INSERT INTO "games" VALUES(1841681615857840879,2,0,2,'sudoku','daily:2027-03-10:sudoku:',1,'{"again":"/sudoku medium","identity":"1215caaad84b8169ae65753d","started":1804680000.026998}','{"puzzle":"7.3.25........4.5...27....312......79...3...63......488....62...1.9........17.6.4","solution":"793825461681394752542761893128649537974538126365217948837456219416982375259173684","level":"medium","entered":"","struck":[],"number":0,"notes":[]}','','{}',NULL,0,1.80468000002699804308e+09,NULL);
INSERT INTO "games" VALUES(1841681615867461359,2,0,2,'snake','',2,'{"again":"/snake live","started":1804680000.027998}','{"size":8,"live":true}','["fruit","",[63],0,0]
["turn","u",[],2,0]
','{}',NULL,1,1.80468000002899789813e+09,NULL);
INSERT INTO "games" VALUES(1841681615888786159,-100,0,-100,'hangman','',2,'{"again":"/hangman en group","language":"en","secret":"transport","credit":-100,"everywhere":false,"speech":"en","started":1804680000.0299978}','{"secret":"transport","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"level":"","shared":true,"clue":"","spelling":"","clue_shown":false}','["guess","e",[],2,0]
','{"moved":1804680000.0309978,"visits":{"1":1804680000.0299978,"2":1804680000.0309978}}',NULL,0,1.80468000003099775319e+09,NULL);
INSERT INTO "games" VALUES(1841681615915145967,-100,7,-100,'wordle','',2,'{"again":"/wordle en group","language":"en","secret":"mumps","credit":-100,"everywhere":false,"speech":"en","started":1804680000.0319977}','{"secret":"mumps","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"hard":false,"shared":true,"tries":12,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","fuzzy",[],3,0]
','{"moved":1804680000.0329976,"visits":{"3":1804680000.0329976}}',NULL,0,1.80468000003299760825e+09,NULL);
INSERT INTO "games" VALUES(1841681615953577711,3,0,3,'wordle','challenge:c1d32a3af4d46b0a18e8',2,'{"language":"en","secret":"plumb","unscored":"challenge","started":1804680000.0359974}','{"secret":"plumb","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"hard":false,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","crane",[],3,0]
','{}',NULL,0,1.80468000003699731827e+09,NULL);
INSERT INTO "games" VALUES(1841681616235594479,3,0,3,'hangman','',2,'{"again":"/hangman list=#198ef7ac1bd456ef","language":"en","word_list":1841681616214447855,"list_name":"animals","secret":"zebra","unscored":"small_pool","started":1804680000.039997}','{"secret":"zebra","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"level":"","shared":false,"clue":"has stripes","spelling":"","clue_shown":false}','["clue","",[],3,0]
','{"hints":{"3":1},"hint":{"data":{},"moves":[{"action":"clue"}]},"stage":1,"paid":{"0":1}}',1841681616206396143,0,1.8046800000409970283e+09,NULL);
CREATE TABLE inbox (
	id INTEGER NOT NULL, 
	arrival INTEGER NOT NULL, 
	chat INTEGER NOT NULL, 
	part INTEGER NOT NULL, 
	state INTEGER NOT NULL, 
	payload TEXT, 
	received DOUBLE NOT NULL, 
	CONSTRAINT pk_inbox PRIMARY KEY (id)
);
INSERT INTO "inbox" VALUES(1,1841681616253415151,1,1,0,'{"update_id":1}',1804680000.0);
CREATE TABLE lessons (
	player INTEGER NOT NULL, 
	technique TEXT NOT NULL, 
	CONSTRAINT pk_lessons PRIMARY KEY (player, technique)
);
CREATE TABLE members (
	chat INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (chat, player)
);
INSERT INTO "members" VALUES(-100,1);
INSERT INTO "members" VALUES(-100,2);
INSERT INTO "members" VALUES(-100,3);
CREATE TABLE openers (
	name TEXT NOT NULL, 
	word TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_openers PRIMARY KEY (name)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	chat INTEGER NOT NULL, 
	part INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (id)
);
INSERT INTO "outbox" VALUES(1841681616251137775,1,1,'{"chat":1,"text":"<b>Unsent</b>","buttons":[[["Menu","/start","",""]]]}',1804680000.0);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	spoken TEXT NOT NULL, 
	language TEXT, 
	timezone TEXT, 
	contrast BOOLEAN NOT NULL, 
	hidden BOOLEAN NOT NULL, words TEXT, kept_words TEXT, candidates BOOLEAN DEFAULT 1 NOT NULL, levels TEXT DEFAULT '' NOT NULL, remind TEXT, held_day TEXT, held_until DOUBLE, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES(1,'Ann','en',NULL,NULL,0,0,NULL,NULL,1,'sudoku=easy',NULL,NULL,NULL);
INSERT INTO "players" VALUES(2,'Борис','ru',NULL,NULL,0,0,NULL,NULL,1,'',NULL,NULL,NULL);
INSERT INTO "players" VALUES(3,'Cleo','en',NULL,NULL,0,0,NULL,NULL,1,'',NULL,NULL,NULL);
INSERT INTO "players" VALUES(1000,'Olga','en',NULL,NULL,0,0,NULL,NULL,1,'',NULL,NULL,NULL);
CREATE TABLE pupils (
	word_list INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	joined DOUBLE, 
	seen DOUBLE NOT NULL, 
	round_began DOUBLE, 
	round_words TEXT, 
	CONSTRAINT pk_pupils PRIMARY KEY (word_list, player)
);
CREATE TABLE results (
	game INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	day TEXT NOT NULL, 
	chat INTEGER NOT NULL, 
	everywhere BOOLEAN NOT NULL, 
	points INTEGER NOT NULL, 
	high_score INTEGER, 
	won BOOLEAN NOT NULL, 
	measure INTEGER, 
	hints INTEGER NOT NULL, 
	word TEXT NOT NULL, 
	word_list INTEGER, 
	finished DOUBLE NOT NULL, seconds INTEGER, 
	CONSTRAINT pk_results PRIMARY KEY (game, player)
);
INSERT INTO "results" VALUES(1841681614966805231,1,'wordle','','2027-03-10',0,1,45,NULL,1,1,0,'',NULL,1.80468000000199985501e+09,0);
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_secrets PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('hash_key','0000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE shown (
	chat INTEGER NOT NULL, 
	message INTEGER NOT NULL, 
	game INTEGER NOT NULL, 
	CONSTRAINT pk_shown PRIMARY KEY (chat, message)
)
 WITHOUT ROWID

;
INSERT INTO "shown" VALUES(-100,60,1841681615888786159);
INSERT INTO "shown" VALUES(-100,62,1841681615888786159);
INSERT INTO "shown" VALUES(-100,64,1841681615915145967);
INSERT INTO "shown" VALUES(-100,66,1841681615915145967);
INSERT INTO "shown" VALUES(1,2,1841681614966805231);
INSERT INTO "shown" VALUES(1,4,1841681614966805231);
INSERT INTO "shown" VALUES(1,6,1841681615028286191);
INSERT INTO "shown" VALUES(1,8,1841681615028286191);
INSERT INTO "shown" VALUES(1,10,1841681615046484719);
INSERT INTO "shown" VALUES(1,12,1841681615046484719);
INSERT INTO "shown" VALUES(1,14,1841681615046484719);
INSERT INTO "shown" VALUES(1,16,1841681615068475119);
INSERT INTO "shown" VALUES(1,18,1841681615068475119);
INSERT INTO "shown" VALUES(1,20,1841681615335458543);
INSERT INTO "shown" VALUES(1,22,1841681615335458543);
INSERT INTO "shown" VALUES(1,24,1841681615335458543);
INSERT INTO "shown" VALUES(1,26,1841681615335458543);
INSERT INTO "shown" VALUES(1,28,1841681615335458543);
INSERT INTO "shown" VALUES(1,30,1841681615388851951);
INSERT INTO "shown" VALUES(1,32,1841681615388851951);
INSERT INTO "shown" VALUES(1,34,1841681615426512623);
INSERT INTO "shown" VALUES(1,36,1841681615426512623);
INSERT INTO "shown" VALUES(1,38,1841681615586240239);
INSERT INTO "shown" VALUES(1,40,1841681615586240239);
INSERT INTO "shown" VALUES(1,42,1841681615606994671);
INSERT INTO "shown" VALUES(1,44,1841681615606994671);
INSERT INTO "shown" VALUES(1,46,1841681615628042991);
INSERT INTO "shown" VALUES(1,48,1841681615628042991);
INSERT INTO "shown" VALUES(2,50,1841681615736000239);
INSERT INTO "shown" VALUES(2,52,1841681615736000239);
INSERT INTO "shown" VALUES(2,54,1841681615857840879);
INSERT INTO "shown" VALUES(2,56,1841681615867461359);
INSERT INTO "shown" VALUES(2,58,1841681615867461359);
INSERT INTO "shown" VALUES(3,71,1841681615953577711);
INSERT INTO "shown" VALUES(3,73,1841681615953577711);
INSERT INTO "shown" VALUES(3,78,1841681616235594479);
INSERT INTO "shown" VALUES(3,80,1841681616235594479);
CREATE TABLE timers (
	chat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	part INTEGER NOT NULL, 
	due DOUBLE NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT pk_timers PRIMARY KEY (chat, name)
);
CREATE TABLE totals (
	player INTEGER NOT NULL, 
	chat INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	period TEXT NOT NULL, 
	score INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_totals PRIMARY KEY (player, chat, board, period)
)
 WITHOUT ROWID

;
INSERT INTO "totals" VALUES(1,0,'overall','all',45,1);
INSERT INTO "totals" VALUES(1,0,'overall','d2027-03-10',45,1);
INSERT INTO "totals" VALUES(1,0,'overall','m2027-03',45,1);
INSERT INTO "totals" VALUES(1,0,'overall','w2027-10',45,1);
INSERT INTO "totals" VALUES(1,0,'wordle','all',45,1);
INSERT INTO "totals" VALUES(1,0,'wordle','d2027-03-10',45,1);
INSERT INTO "totals" VALUES(1,0,'wordle','m2027-03',45,1);
INSERT INTO "totals" VALUES(1,0,'wordle','w2027-10',45,1);
CREATE TABLE word_chunks (
	version INTEGER NOT NULL, 
	length INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	words TEXT NOT NULL, 
	CONSTRAINT pk_word_chunks PRIMARY KEY (version, length, position), 
	CONSTRAINT fk_word_chunks_version FOREIGN KEY(version) REFERENCES word_versions (id) ON DELETE CASCADE
);
INSERT INTO "word_chunks" VALUES(1841681616206396143,5,0,'camelllamaotterzebra');
CREATE TABLE word_lists (
	id INTEGER NOT NULL, 
	chat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	version INTEGER NOT NULL, link TEXT, previous INTEGER, 
	CONSTRAINT pk_word_lists PRIMARY KEY (id), 
	CONSTRAINT fk_word_lists_version FOREIGN KEY(version) REFERENCES word_versions (id)
);
INSERT INTO "word_lists" VALUES(1841681616214447855,0,'animals',1841681616206396143,NULL,NULL);
CREATE TABLE word_reports (
	language TEXT NOT NULL, 
	word TEXT NOT NULL, 
	player INTEGER NOT NULL, 
	created DOUBLE NOT NULL, 
	settled BOOLEAN NOT NULL, 
	CONSTRAINT pk_word_reports PRIMARY KEY (language, word, player)
);
CREATE TABLE word_versions (
	id INTEGER NOT NULL, 
	chat INTEGER NOT NULL, 
	language TEXT NOT NULL, 
	letters TEXT NOT NULL, 
	word_count INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	touched DOUBLE NOT NULL, 
	CONSTRAINT pk_word_versions PRIMARY KEY (id)
);
INSERT INTO "word_versions" VALUES(1841681616206396143,0,'en','abcdefghijklmnopqrstuvwxyz',4,87,1.80468000003899717333e+09);
CREATE INDEX ix_audit_actor ON audit (actor);
CREATE INDEX ix_audit_chat ON audit (chat);
CREATE INDEX ix_challenges_sender ON challenges (sender);
CREATE INDEX ix_dailies_day ON dailies (day);
CREATE INDEX ix_drafts_player ON drafts (player);
CREATE INDEX ix_games_ended ON games (owner, ended) WHERE ended IS NOT NULL;
CREATE INDEX ix_games_in_groups ON games (chat) WHERE chat < 0;
CREATE UNIQUE INDEX ix_games_open ON games (owner, chat, topic, kind, slot) WHERE ended IS NULL;
CREATE INDEX ix_games_ticking ON games (chat) WHERE ticking;
CREATE INDEX ix_games_word_version ON games (word_version) WHERE word_version IS NOT NULL;
CREATE INDEX ix_inbox_received ON inbox (received);
CREATE INDEX ix_inbox_set_aside ON inbox (received) WHERE state = 2;
CREATE INDEX ix_inbox_waiting ON inbox (arrival) WHERE state = 0;
CREATE INDEX ix_members_player ON members (player);
CREATE INDEX ix_results_chat ON results (chat) WHERE chat <> 0;
CREATE INDEX ix_results_player_finished ON results (player, finished);
CREATE INDEX ix_results_slot ON results (slot) WHERE slot <> '';
CREATE INDEX ix_results_word_list ON results (word_list) WHERE word_list IS NOT NULL;
CREATE INDEX ix_totals_ranking ON totals (chat, board, period, score, player);
CREATE UNIQUE INDEX ix_word_lists_chat_name ON word_lists (chat, name);
CREATE INDEX ix_cards_id ON cards (id);
CREATE INDEX ix_pupils_player ON pupils (player);
CREATE INDEX ix_timers_due ON timers (due);
CREATE INDEX ix_word_reports_player ON word_reports (player);
CREATE UNIQUE INDEX ix_word_lists_link ON word_lists (link);
CREATE INDEX ix_timers_deadlines ON timers (due) WHERE name LIKE 'game:%';
COMMIT;
