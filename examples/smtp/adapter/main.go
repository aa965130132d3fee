// Adapter stands between flexgo and the SMTP server at the address given. It turns
// each abstract input into a real command, and each reply into its code.
package main

import (
	"bufio"
	"fmt"
	"log"
	"net/textproto"
	"os"
	"strconv"
)

var commands = map[string]string{
	"helo": "HELO client.example",
	"mail": "MAIL FROM:<sender@client.example>",
	"rcpt": "RCPT TO:<postmaster>",
	"data": "DATA",
	"rset": "RSET",
	"quit": "QUIT",
}

func send(conn *textproto.Conn, command string) string {
	if conn.PrintfLine("%s", command) != nil {
		return "closed"
	}
	code, _, err := conn.ReadResponse(0)
	switch {
	case err != nil:
		return "closed"
	case code == 354:
		return "354+" + send(conn, "Subject: test\r\n\r\nHello\r\n.")
	}
	return strconv.Itoa(code)
}

func main() {
	var conn *textproto.Conn
	for inputs := bufio.NewScanner(os.Stdin); inputs.Scan(); {
		if inputs.Text() != "reset" {
			fmt.Println(send(conn, commands[inputs.Text()]))
			continue
		}
		if conn != nil {
			conn.Close()
		}
		var err error
		if conn, err = textproto.Dial("tcp", os.Args[1]); err == nil {
			_, _, err = conn.ReadResponse(220)
		}
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("ready")
	}
}
