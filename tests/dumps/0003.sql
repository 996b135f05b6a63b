BEGIN TRANSACTION;
CREATE TABLE absences (
	chat INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	joined DOUBLE, 
	dropped BOOLEAN NOT NULL, 
	CONSTRAINT pk_absences PRIMARY KEY (chat, player)
);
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
INSERT INTO "audit" VALUES(1841686494381261644,1000,0,'load','animals (4)',1.80468000004399681092e+09);
INSERT INTO "audit" VALUES(1841686494423774028,1000,0,'ban','16e5fd6de040537f67a348a1f203bf59',1.80468000004699659346e+09);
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
INSERT INTO "challenges" VALUES('92b18ede0d7ac3baea9e',1,'en','plumb',1.80468000003899717333e+09);
CREATE TABLE champions (
	chat INTEGER NOT NULL, 
	day TEXT NOT NULL, 
	season DOUBLE NOT NULL, 
	place INTEGER NOT NULL, 
	player INTEGER, 
	score INTEGER NOT NULL, 
	settled DOUBLE NOT NULL, 
	CONSTRAINT pk_champions PRIMARY KEY (chat, day, season, place)
);
CREATE TABLE chat_groups (
	id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	language TEXT, 
	default_list INTEGER, 
	moved_to INTEGER, timezone TEXT, recap TEXT, topic INTEGER, tidy BOOLEAN, games TEXT, season DOUBLE, listens BOOLEAN, told_of_privacy BOOLEAN, card TEXT, card_since DOUBLE, timed_topic INTEGER, timed_language TEXT, streak_day TEXT, streak INTEGER, 
	CONSTRAINT pk_chat_groups PRIMARY KEY (id)
);
INSERT INTO "chat_groups" VALUES(-100,'Club 100',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE class_lists (
	class_id INTEGER NOT NULL, 
	word_list INTEGER NOT NULL, 
	added DOUBLE NOT NULL, 
	CONSTRAINT pk_class_lists PRIMARY KEY (class_id, word_list)
);
INSERT INTO "class_lists" VALUES(1841686494471120716,1841686494381202252,1.80468000005299615854e+09);
CREATE TABLE class_members (
	class_id INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	joined DOUBLE NOT NULL, 
	CONSTRAINT pk_class_members PRIMARY KEY (class_id, player)
);
INSERT INTO "class_members" VALUES(1841686494471120716,3,1.80468000005499601369e+09);
CREATE TABLE classes (
	id INTEGER NOT NULL, 
	teacher INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	link TEXT NOT NULL, 
	CONSTRAINT pk_classes PRIMARY KEY (id)
);
INSERT INTO "classes" VALUES(1841686494471120716,1000,'7b','bb2d0f88080b10a3d6b2');
CREATE TABLE clues (
	version INTEGER NOT NULL, 
	page INTEGER NOT NULL, 
	entries TEXT NOT NULL, 
	CONSTRAINT pk_clues PRIMARY KEY (version, page), 
	CONSTRAINT fk_clues_version FOREIGN KEY(version) REFERENCES word_versions (id) ON DELETE CASCADE
);
INSERT INTO "clues" VALUES(1841686494372660044,4,'camel	has a hump');
INSERT INTO "clues" VALUES(1841686494372660044,217,'llama	spits');
INSERT INTO "clues" VALUES(1841686494372660044,3510,'zebra	has stripes');
INSERT INTO "clues" VALUES(1841686494372660044,3892,'otter	swims on its back');
CREATE TABLE dailies (
	slot TEXT NOT NULL, 
	day TEXT NOT NULL, 
	setup TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	identity TEXT NOT NULL, 
	CONSTRAINT pk_dailies PRIMARY KEY (slot)
);
INSERT INTO "dailies" VALUES('daily:2027-03-10:wordle:ru','2027-03-10','{"secret":"устой","alphabet":{"language":"ru","letters":"абвгдежзийклмнопрстуфхцчшщъыьэюя"},"hard":false,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','устой','');
INSERT INTO "dailies" VALUES('daily:2027-03-10:sudoku:','2027-03-10','{"puzzle":"8......5...57..68..2.89.1.4....5...9..8...7..2...1....5.9.42.6..86..92...7......1","solution":"847261953195734682623895174731658429958423716264917538519342867386179245472586391","level":"medium","entered":"","struck":[],"number":0,"notes":[]}','','181ffd435db087d3c22de587');
CREATE TABLE daily_tries (
	player_hash TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	started DOUBLE NOT NULL, 
	CONSTRAINT pk_daily_tries PRIMARY KEY (player_hash, slot)
);
INSERT INTO "daily_tries" VALUES('3eb64b200725a0b71ab2c44ba0705a95','daily:2027-03-10:wordle:ru',1.80468000002999782562e+09);
INSERT INTO "daily_tries" VALUES('3eb64b200725a0b71ab2c44ba0705a95','daily:2027-03-10:sudoku:',1.80468000003199768067e+09);
CREATE TABLE decks (
	owner INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	dealt TEXT NOT NULL, 
	CONSTRAINT pk_decks PRIMARY KEY (owner, name)
);
INSERT INTO "decks" VALUES(1,'wordle:en','abate');
INSERT INTO "decks" VALUES(1,'hangman:en','helicopter');
INSERT INTO "decks" VALUES(1,'hunt:en','naeiltu');
INSERT INTO "decks" VALUES(1,'quiz:en','product evoke could arch ally apply bishop adage yacht psyche');
INSERT INTO "decks" VALUES(0,'wordle:ru','устой');
INSERT INTO "decks" VALUES(-100,'hangman:en','strive');
INSERT INTO "decks" VALUES(-100,'wordle:en','prime');
INSERT INTO "decks" VALUES(3,'hangman:1841686494381202252','llama');
INSERT INTO "decks" VALUES(-100,'hunt:en','nacmory');
CREATE TABLE drafts (
	id INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY (id)
);
INSERT INTO "drafts" VALUES(1841686494381732684,1000,'{"request":{"verb":"load","name":"animals","scope":0,"for_group":false,"language":"en","column":null,"encoding":null,"file":{"file_id":"file84","name":"animals.csv","size":81},"text":"","version":"","page":1,"option":"","offered":false,"clue":null,"amends":0,"preview":0,"screen":0},"chat":1000,"field":"","choices":{},"preview":{"text":"✅ Loaded <b>animals</b>.\n<b>4 words</b> in English.\notter → swims on its back\nzebra → has stripes\ncamel → has a hump\n<blockquote expandable>Words by length: 4 with 5 letters\nEncoding: utf-8\nColumn: word\nClues: 4, from column clue\n<b>Skipped: 1</b> (header: 1)\nline 1: <code>word | clue</code> — header</blockquote>\nAnyone can play it now: <code>/practice animals</code> or <code>/hangman list=animals</code>","list_id":1841686494381202252,"version":1841686494372660044,"undoable":false,"layout":{"language":"en","looks_like":null,"sheet":"","sides":["1","2"],"columns":{"1":"word: otter, zebra, camel","2":"clue: swims on its back, has stripes, has a hump"},"encodings":{}}}}',1.80468000004399681092e+09);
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
INSERT INTO "games" VALUES(1841686492917752652,1,0,1,'wordle','',2,'{"again":"/wordle en","language":"en","secret":"crane","started":1804680000.001}','{"secret":"crane","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"hard":false,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","crane",[],1,0]
','{"points":{"1":45}}',NULL,0,1.80468000000199985501e+09,1.80468000000199985501e+09);
INSERT INTO "games" VALUES(1841686493016693580,1,0,1,'wordle','',2,'{"again":"/wordle hard en","language":"en","secret":"abate","started":1804680000.0029998}','{"secret":"abate","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"hard":true,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","fuzzy",[],1,0]
','{}',NULL,0,1.80468000000399971007e+09,NULL);
INSERT INTO "games" VALUES(1841686493032563532,1,0,1,'hangman','',3,'{"again":"/hangman en","language":"en","secret":"helicopter","started":1804680000.0049996}','{"secret":"helicopter","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"level":"","shared":false,"clue":"","spelling":"","clue_shown":false}','["guess","e",[],1,0]
["meaning","an aircraft with spinning blades on top",[],1,0]
','{"hints":{"1":1},"hint":{"data":{},"moves":[{"action":"meaning","text":"an aircraft with spinning blades on top"}]},"hinted":1648312401,"stage":1,"paid":{"1648312401":1}}',NULL,0,1.80468000000699949261e+09,NULL);
INSERT INTO "games" VALUES(1841686493151868748,1,0,1,'hunt','',2,'{"again":"/hunt en","language":"en","secret":"naeiltu","started":1804680000.0079994}','{"letters":"naeiltu","goal":["aunt","lane","lean","line","lint","nail","neat","nine","null","teen","tent","tint","tuna","tune","unit","alien","inane","inlet","linen","taint","taunt","tenet","titan","unite","untie","until","annual","attain","entail","innate","intent","latent","talent","tenant","tunnel","antenna","initial","initiate","nineteen","lieutenant"],"alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"shared":false}','["hint","your parent''s sister",[0],1,0]
','{"hints":{"1":1},"hint":{"data":{},"moves":[{"action":"hint","text":"your parent''s sister","numbers":[0]}]},"stage":1,"paid":{"0":1},"posted":1804680000.0089993}',NULL,0,1.80468000000899934766e+09,NULL);
INSERT INTO "games" VALUES(1841686493188240204,1,0,1,'quiz','',2,'{"again":"/quiz en","language":"en","started":1804680000.0109992}','{"questions":[{"word":"product","clue":"something made to be sold; the result of multiplying","spelling":"","places":[0,3,1]},{"word":"evoke","clue":"to call up a memory or feeling","spelling":"","places":[0,3]},{"word":"could","clue":"was able to","spelling":"","places":[0,2]},{"word":"arch","clue":"a curved structure over a doorway or under a bridge","spelling":"","places":[0,3]},{"word":"ally","clue":"a country on your side in a war","spelling":"","places":[0,1]},{"word":"apply","clue":"to ask for a job by sending in a form","spelling":"","places":[0,2]},{"word":"bishop","clue":"the chess piece that moves diagonally","spelling":"","places":[0,1,4]},{"word":"adage","clue":"a wise old saying","spelling":"","places":[0,3]},{"word":"yacht","clue":"a luxury boat","spelling":"","places":[0,2]},{"word":"psyche","clue":"the human mind or soul","spelling":"","places":[0,3,4]}],"alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"shared":false}','["letter","",[0,0],1,0]
','{"hints":{"1":1},"hint":{"data":{},"moves":[{"action":"letter","numbers":[0,0]}]},"stage":1,"paid":{"0":1},"posted":1804680000.0119991}',NULL,0,1.80468000001199913029e+09,NULL);
INSERT INTO "games" VALUES(1841686493204314956,1,0,1,'guessme','',2,'{"again":"/guessme 5 en","language":"en","started":1804680000.012999}','{"alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"length":5}','["ask","e",[13048],0,0]
["answer","e",[],1,0]
["ask","a",[7310],0,0]
','{}',NULL,0,1.80468000001399898534e+09,NULL);
INSERT INTO "games" VALUES(1841686493456121676,1,0,1,'sudoku','',5,'{"again":"/sudoku easy","identity":"59e268e0bff391486dfcd37d","started":1804680000.014999}','{"puzzle":"..9145.2...42.63.52...3..9.36.51......8...2......69.73.8..2...75.64.71...2.6518..","solution":"639145728874296315215738496367512984958374261142869573481923657596487132723651849","level":"easy","entered":"","struck":[],"number":0,"notes":[]}','["hint","",[1,3],1,0]
','{"hints":{"1":2},"hint":{"data":{"steps":[{"technique":"hidden_single","place":[[0,6]],"cells":[0],"digits":[6],"units":[18]}],"tells":[".39145.2...42.63.52...3..9.36.51......8...2......69.73.8..2...75.64.71...2.6518.. (0, 6)"]},"stages":3,"moves":[{"action":"hint","numbers":[0,6]}],"charged":1},"hinted":1427770668,"stage":1,"paid":{"0":3,"-944440849":1,"1427770668":1,"-3204779052":1}}',NULL,0,1.80468000001899862285e+09,NULL);
INSERT INTO "games" VALUES(1841686493494238028,1,0,1,'snake','',2,'{"again":"/snake","started":1804680000.0199986}','{"size":8,"live":false}','["fruit","",[51],0,0]
["step","u",[],1,0]
["step","r",[],1,0]
','{}',NULL,0,1.80468000002099847791e+09,NULL);
INSERT INTO "games" VALUES(1841686493528204108,1,0,1,'queens','',2,'{"again":"/queens","started":1804680000.0219984}','{"solution":[3,13,23,25,38,40,50,60],"givens":[25,50,60]}','["place","",[23],1,0]
','{"hints":{"1":1},"hint":{"data":{"reason":"trial","square":"h3","line":{"kind":"row","name":"3"},"rivals":[{"square":"d3","forced":["g5"],"line":{"kind":"row","name":"6"}},{"square":"f3","forced":[],"line":{"kind":"column","name":"d"}}]},"moves":[{"action":"place","numbers":[23]}]},"stage":1,"paid":{"0":1}}',NULL,0,1.80468000002299833288e+09,NULL);
INSERT INTO "games" VALUES(1841686493661947724,1,0,1,'magic','',2,'{"again":"/magic","started":1804680000.0239983}','{"size":4,"solution":[6,1,12,15,11,14,7,2,8,3,10,13,9,16,5,4],"givens":[0,1,12,0,0,0,7,0,0,0,0,13,9,0,0,4]}','["write","",[3,15],1,0]
','{"hints":{"1":1},"hint":{"data":{"reason":"crossing","square":"d1","number":15,"clues":[{"line":{"kind":"row","name":"1"},"need":21,"ways":[[5,16],[6,15],[10,11]]},{"line":{"kind":"column","name":"d"},"need":17,"ways":[[2,15],[3,14],[6,11]]},{"line":{"kind":"diagonal","name":"a4–d1"},"need":18,"ways":[[2,16],[3,15],[8,10]]}]},"moves":[{"action":"write","numbers":[3,15]}]},"stage":1,"paid":{"0":1}}',NULL,0,1.80468000002499818802e+09,NULL);
INSERT INTO "games" VALUES(1841686493677487948,1,0,1,'tour','',2,'{"again":"/tour","started":1804680000.025998}','{"size":6,"solution":[19,8,0,13,24,20,31,18,7,3,11,22,35,27,16,5,9,1,12,25,33,29,21,32,28,17,4,15,2,6,14,10,23,34,26,30],"blocked":[],"given":6}','["jump","",[18],1,0]
','{"hints":{"1":1},"hint":{"data":{"reason":"fewest","square":"a4","exits":3},"moves":[{"action":"jump","numbers":[18]}]},"stage":1,"paid":{"0":1}}',NULL,0,1.80468000002699804308e+09,NULL);
INSERT INTO "games" VALUES(1841686493694934860,1,0,1,'knight','',2,'{"again":"/knight","started":1804680000.027998}','{"size":8,"solution":[49,32,26,36,21,15,5],"blocked":[2,8,9,10,11,13,19,20,22,23,27,28,30,37,38,45,47,51,53,56,60],"given":0}','["jump","",[32],1,0]
','{"hints":{"1":1},"hint":{"data":{"reason":"nearer","square":"a5","left":5,"undo":1},"moves":[{"action":"jump","numbers":[32]}]},"stage":1,"paid":{"0":1}}',NULL,0,1.80468000002899789813e+09,NULL);
INSERT INTO "games" VALUES(1841686493752641356,2,0,2,'wordle','daily:2027-03-10:wordle:ru',2,'{"again":"/wordle ru","language":"ru","secret":"устой","started":1804680000.0299978}','{"secret":"устой","alphabet":{"language":"ru","letters":"абвгдежзийклмнопрстуфхцчшщъыьэюя"},"hard":false,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","книга",[],2,0]
','{}',NULL,0,1.80468000003099775319e+09,NULL);
INSERT INTO "games" VALUES(1841686493791583052,2,0,2,'sudoku','daily:2027-03-10:sudoku:',1,'{"again":"/sudoku medium","identity":"181ffd435db087d3c22de587","started":1804680000.0319977}','{"puzzle":"8......5...57..68..2.89.1.4....5...9..8...7..2...1....5.9.42.6..86..92...7......1","solution":"847261953195734682623895174731658429958423716264917538519342867386179245472586391","level":"medium","entered":"","struck":[],"number":0,"notes":[]}','','{}',NULL,0,1.80468000003199768067e+09,NULL);
INSERT INTO "games" VALUES(1841686493797233484,2,0,2,'snake','',2,'{"again":"/snake live","started":1804680000.0329976}','{"size":8,"live":true}','["fruit","",[56],0,0]
["turn","u",[],2,0]
','{}',NULL,1,1.80468000003399753564e+09,NULL);
INSERT INTO "games" VALUES(1841686493817407308,-100,0,-100,'hangman','',2,'{"again":"/hangman en group","language":"en","secret":"strive","credit":-100,"everywhere":false,"speech":"en","started":1804680000.0349975}','{"secret":"strive","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"level":"","shared":true,"clue":"","spelling":"","clue_shown":false}','["guess","e",[],2,0]
','{"moved":1804680000.0359974,"visits":{"1":1804680000.0349975,"2":1804680000.0359974}}',NULL,0,1.8046800000359973907e+09,NULL);
INSERT INTO "games" VALUES(1841686493842543436,-100,7,-100,'wordle','',2,'{"again":"/wordle en group","language":"en","secret":"prime","credit":-100,"everywhere":false,"speech":"en","started":1804680000.0369973}','{"secret":"prime","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"hard":false,"shared":true,"tries":12,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","fuzzy",[],3,0]
','{"moved":1804680000.0379972,"visits":{"3":1804680000.0379972}}',NULL,0,1.80468000003799724575e+09,NULL);
INSERT INTO "games" VALUES(1841686493873130316,3,0,3,'wordle','challenge:92b18ede0d7ac3baea9e',2,'{"language":"en","secret":"plumb","unscored":"challenge","started":1804680000.040997}','{"secret":"plumb","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"hard":false,"shared":false,"tries":6,"clue":"","strict":false,"spelling":"","clue_shown":false}','["guess","crane",[],3,0]
','{}',NULL,0,1.80468000004199695587e+09,NULL);
INSERT INTO "games" VALUES(1841686494410910540,3,0,3,'hangman','',2,'{"again":"/hangman list=#198efc1be539db4c","language":"en","word_list":1841686494381202252,"list_name":"animals","secret":"llama","unscored":"small_pool","started":1804680000.0449967}','{"secret":"llama","alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"level":"","shared":false,"clue":"spits","spelling":"","clue_shown":false}','["clue","",[],3,0]
','{"hints":{"3":1},"hint":{"data":{},"moves":[{"action":"clue"}]},"stage":1,"paid":{"0":1}}',1841686494372660044,0,1.80468000004599666598e+09,NULL);
INSERT INTO "games" VALUES(1841686494450432844,-100,0,-100,'hunt','day:2027-03-10',2,'{"again":"/hunt en group","language":"en","secret":"nacmory","credit":-100,"everywhere":false,"speech":"en","started":1804680000.0499964,"ends":1804723200.0}','{"letters":"nacmory","goal":["corn","many","moan","moon","noon","norm","yarn","acorn","annoy","canny","canon","corny","crony","manor","nanny","rayon","canary","cannon","canyon","cocoon","common","crayon","maroon","acronym","raccoon"],"alphabet":{"language":"en","letters":"abcdefghijklmnopqrstuvwxyz"},"shared":true}','["other_letter","zzzz",[0,0],1,0]
','{"moved":1804680000.0509963,"visits":{"1":1804680000.0509963},"posted":1804680000.0499964,"burst":1}',NULL,0,1.80468000005099630349e+09,NULL);
CREATE TABLE inbox (
	id INTEGER NOT NULL, 
	arrival INTEGER NOT NULL, 
	chat INTEGER NOT NULL, 
	part INTEGER NOT NULL, 
	state INTEGER NOT NULL, 
	payload TEXT, 
	received DOUBLE NOT NULL, resumed INTEGER, 
	CONSTRAINT pk_inbox PRIMARY KEY (id)
);
INSERT INTO "inbox" VALUES(1,1841686494570128204,1,1,0,'{"update_id":1}',1804680000.0,NULL);
CREATE TABLE lessons (
	player INTEGER NOT NULL, 
	technique TEXT NOT NULL, 
	CONSTRAINT pk_lessons PRIMARY KEY (player, technique)
);
CREATE TABLE members (
	chat INTEGER NOT NULL, 
	player INTEGER NOT NULL, confirmed DOUBLE, joined DOUBLE, 
	CONSTRAINT pk_members PRIMARY KEY (chat, player)
);
INSERT INTO "members" VALUES(-100,1,NULL,1804636800.0);
INSERT INTO "members" VALUES(-100,2,NULL,1804636800.0);
INSERT INTO "members" VALUES(-100,3,NULL,1804636800.0);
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
INSERT INTO "outbox" VALUES(1841686494567316300,1,1,'{"chat":1,"text":"<b>Unsent</b>","buttons":[[["Menu","/start","",""]]]}',1804680000.0);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	spoken TEXT NOT NULL, 
	language TEXT, 
	timezone TEXT, 
	contrast BOOLEAN NOT NULL, 
	hidden BOOLEAN NOT NULL, words TEXT, kept_words TEXT, candidates BOOLEAN DEFAULT 1 NOT NULL, levels TEXT DEFAULT '' NOT NULL, remind TEXT, held_day TEXT, held_until DOUBLE, setting TEXT, told_of_friends BOOLEAN, offered TEXT, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES(1,'Ann','en',NULL,NULL,0,0,NULL,NULL,1,'sudoku=easy',NULL,NULL,NULL,NULL,NULL,'en ru de fr es pt pl nl it tr uk');
INSERT INTO "players" VALUES(2,'Борис','ru',NULL,NULL,0,0,NULL,NULL,1,'',NULL,NULL,NULL,NULL,NULL,'en ru de fr es pt pl nl it tr uk');
INSERT INTO "players" VALUES(3,'Cleo','en',NULL,NULL,0,0,NULL,NULL,1,'',NULL,NULL,NULL,NULL,NULL,'en ru de fr es pt pl nl it tr uk');
INSERT INTO "players" VALUES(1000,'Olga','en',NULL,NULL,0,0,NULL,NULL,1,'',NULL,NULL,NULL,NULL,NULL,'en ru de fr es pt pl nl it tr uk');
CREATE TABLE pupils (
	word_list INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	joined DOUBLE, 
	seen DOUBLE NOT NULL, 
	round_began DOUBLE, 
	round_words TEXT, studied DOUBLE, begun INTEGER, known INTEGER, 
	CONSTRAINT pk_pupils PRIMARY KEY (word_list, player)
);
INSERT INTO "pupils" VALUES(1841686494381202252,3,NULL,1.80468000005699586874e+09,NULL,NULL,1.80468000005699586874e+09,1,0);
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
	finished DOUBLE NOT NULL, seconds INTEGER, wrong_words INTEGER, 
	CONSTRAINT pk_results PRIMARY KEY (game, player)
);
INSERT INTO "results" VALUES(1841686492917752652,1,'wordle','','2027-03-10',0,1,45,NULL,1,1,0,'',NULL,1.80468000000199985501e+09,0,NULL);
CREATE TABLE season_starts (
	chat INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	season DOUBLE NOT NULL, 
	score INTEGER NOT NULL, 
	CONSTRAINT pk_season_starts PRIMARY KEY (chat, player)
);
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
INSERT INTO "shown" VALUES(-100,70,1841686493817407308);
INSERT INTO "shown" VALUES(-100,72,1841686493817407308);
INSERT INTO "shown" VALUES(-100,74,1841686493842543436);
INSERT INTO "shown" VALUES(-100,76,1841686493842543436);
INSERT INTO "shown" VALUES(-100,96,1841686494450432844);
INSERT INTO "shown" VALUES(1,2,1841686492917752652);
INSERT INTO "shown" VALUES(1,4,1841686492917752652);
INSERT INTO "shown" VALUES(1,6,1841686493016693580);
INSERT INTO "shown" VALUES(1,8,1841686493016693580);
INSERT INTO "shown" VALUES(1,10,1841686493032563532);
INSERT INTO "shown" VALUES(1,12,1841686493032563532);
INSERT INTO "shown" VALUES(1,14,1841686493032563532);
INSERT INTO "shown" VALUES(1,16,1841686493151868748);
INSERT INTO "shown" VALUES(1,18,1841686493151868748);
INSERT INTO "shown" VALUES(1,22,1841686493188240204);
INSERT INTO "shown" VALUES(1,24,1841686493188240204);
INSERT INTO "shown" VALUES(1,26,1841686493204314956);
INSERT INTO "shown" VALUES(1,28,1841686493204314956);
INSERT INTO "shown" VALUES(1,30,1841686493456121676);
INSERT INTO "shown" VALUES(1,32,1841686493456121676);
INSERT INTO "shown" VALUES(1,34,1841686493456121676);
INSERT INTO "shown" VALUES(1,36,1841686493456121676);
INSERT INTO "shown" VALUES(1,38,1841686493456121676);
INSERT INTO "shown" VALUES(1,40,1841686493494238028);
INSERT INTO "shown" VALUES(1,42,1841686493494238028);
INSERT INTO "shown" VALUES(1,44,1841686493528204108);
INSERT INTO "shown" VALUES(1,46,1841686493528204108);
INSERT INTO "shown" VALUES(1,48,1841686493661947724);
INSERT INTO "shown" VALUES(1,50,1841686493661947724);
INSERT INTO "shown" VALUES(1,52,1841686493677487948);
INSERT INTO "shown" VALUES(1,54,1841686493677487948);
INSERT INTO "shown" VALUES(1,56,1841686493694934860);
INSERT INTO "shown" VALUES(1,58,1841686493694934860);
INSERT INTO "shown" VALUES(2,60,1841686493752641356);
INSERT INTO "shown" VALUES(2,62,1841686493752641356);
INSERT INTO "shown" VALUES(2,64,1841686493791583052);
INSERT INTO "shown" VALUES(2,66,1841686493797233484);
INSERT INTO "shown" VALUES(2,68,1841686493797233484);
INSERT INTO "shown" VALUES(3,81,1841686493873130316);
INSERT INTO "shown" VALUES(3,83,1841686493873130316);
INSERT INTO "shown" VALUES(3,88,1841686494410910540);
INSERT INTO "shown" VALUES(3,90,1841686494410910540);
INSERT INTO "shown" VALUES(3,107,1841686494523346764);
INSERT INTO "shown" VALUES(3,109,1841686494523346764);
CREATE TABLE studied_entries (
	word_list INTEGER NOT NULL, 
	word INTEGER NOT NULL, 
	CONSTRAINT pk_studied_entries PRIMARY KEY (word_list, word)
)
 WITHOUT ROWID

;
INSERT INTO "studied_entries" VALUES(1841686494381202252,192003737668658);
CREATE TABLE studied_words (
	player INTEGER NOT NULL, 
	word_list INTEGER NOT NULL, 
	word INTEGER NOT NULL, 
	known BOOLEAN NOT NULL, 
	reviewed INTEGER NOT NULL, 
	due INTEGER NOT NULL, 
	stability DOUBLE NOT NULL, 
	difficulty DOUBLE NOT NULL, 
	CONSTRAINT pk_studied_words PRIMARY KEY (player, word_list, word)
)
 WITHOUT ROWID

;
INSERT INTO "studied_words" VALUES(3,1841686494381202252,192003737668658,0,740050,740051,0.212,6.4133);
CREATE TABLE study_rounds (
	player INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	word_list INTEGER, 
	body TEXT NOT NULL, 
	touched DOUBLE NOT NULL, 
	CONSTRAINT pk_study_rounds PRIMARY KEY (player)
);
INSERT INTO "study_rounds" VALUES(3,1841686494523346764,1841686494381202252,'{"queue":[{"word_list":1841686494381202252,"key":49661477086836,"spelling":"llama","meaning":"spits","misses":0,"besides":""},{"word_list":1841686494381202252,"key":160174305378879,"spelling":"camel","meaning":"has a hump","misses":0,"besides":""},{"word_list":1841686494381202252,"key":97086137748658,"spelling":"otter","meaning":"swims on its back","misses":0,"besides":""},{"word_list":1841686494381202252,"key":192003737668658,"spelling":"zebra","meaning":"has stripes","misses":1,"besides":""}],"turn":1,"right":0,"missed":[{"word_list":1841686494381202252,"key":192003737668658,"spelling":"zebra","meaning":"has stripes","misses":0,"besides":""}]}',1.80468000005699586874e+09);
CREATE TABLE timers (
	chat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	part INTEGER NOT NULL, 
	due DOUBLE NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT pk_timers PRIMARY KEY (chat, name)
);
INSERT INTO "timers" VALUES(1,'game:198efc1b9e1eb34c:aac52818',1,1.80468001001099920274e+09,'');
INSERT INTO "timers" VALUES(1,'game:198efc1b9e1eb34c:666f2886',1,1.80468001001199913023e+09,'');
INSERT INTO "timers" VALUES(-100,'game:198efc1be95a3b4c:end',12,1804723200.0,'');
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
INSERT INTO "word_chunks" VALUES(1841686494372660044,5,0,'camelllamaotterzebra');
CREATE TABLE word_lists (
	id INTEGER NOT NULL, 
	chat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	version INTEGER NOT NULL, link TEXT, previous INTEGER, 
	CONSTRAINT pk_word_lists PRIMARY KEY (id), 
	CONSTRAINT fk_word_lists_version FOREIGN KEY(version) REFERENCES word_versions (id)
);
INSERT INTO "word_lists" VALUES(1841686494381202252,0,'animals',1841686494372660044,NULL,NULL);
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
	touched DOUBLE NOT NULL, account_hash TEXT, has_dictionary BOOLEAN, 
	CONSTRAINT pk_word_versions PRIMARY KEY (id)
);
INSERT INTO "word_versions" VALUES(1841686494372660044,0,'en','abcdefghijklmnopqrstuvwxyz',4,87,1.80468000004399681092e+09,NULL,1);
CREATE TABLE wrong_answers (
	word_list INTEGER NOT NULL, 
	word INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	answer TEXT NOT NULL, 
	written TEXT DEFAULT '' NOT NULL, 
	times INTEGER NOT NULL, 
	given DOUBLE NOT NULL, 
	CONSTRAINT pk_wrong_answers PRIMARY KEY (word_list, word, player, answer)
)
 WITHOUT ROWID

;
INSERT INTO "wrong_answers" VALUES(1841686494381202252,192003737668658,3,'oter','oter',1,1.80468000005699586874e+09);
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
CREATE INDEX ix_absences_player ON absences (player);
CREATE INDEX ix_champions_player ON champions (player);
CREATE INDEX ix_class_lists_word_list ON class_lists (word_list);
CREATE INDEX ix_class_members_player ON class_members (player);
CREATE UNIQUE INDEX ix_classes_link ON classes (link);
CREATE INDEX ix_classes_teacher ON classes (teacher);
CREATE INDEX ix_season_starts_player ON season_starts (player);
CREATE INDEX ix_study_rounds_id ON study_rounds (id);
CREATE INDEX ix_wrong_answers_player ON wrong_answers (player);
CREATE INDEX ix_results_class ON results (word_list, player, word, finished, game, won, hints, wrong_words, points) WHERE word_list IS NOT NULL;
CREATE INDEX ix_timers_deadlines ON timers (due) WHERE name LIKE 'game:%';
COMMIT;
