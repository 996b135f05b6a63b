"""A python-telegram-bot echo bot with stock settings and no database: the load benchmark's peer."""

import os

from telegram.ext import Application, MessageHandler, filters


async def echo(update, context):
    await update.message.reply_text(update.message.text)


def main():
    builder = Application.builder().token(os.environ["PUZZLEBOT_TOKEN"])
    application = builder.base_url(os.environ["PUZZLEBOT_API_URL"] + "/bot").build()
    application.add_handler(MessageHandler(filters.TEXT, echo))
    application.run_polling()


if __name__ == "__main__":
    main()
